"""The interface of a learned value function: a seat's expected final score, by category."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from struct import pack
from typing import Any, Generic, NamedTuple, Self

import numpy as np

from bots.network import Array, Network
from bots.policy import S
from games import get_game

DECIMALS = 4
"""Processors add in different orders. In double precision they agree far beyond this place."""


class Observation(NamedTuple):
    """One seat's position, as a network sees it."""

    features: bytes
    """From `packed`. Bytes are quick to join, so parts of them can be cached."""
    banked: Sequence[float]
    """By category, the points that need no estimate. The network adds those still to come."""


def packed(features: Mapping[str, float]) -> bytes:
    return pack(f"{len(features)}f", *features.values())


def matrix(rows: Sequence[bytes]) -> Array:
    """Packed features, a row for each position."""
    return np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1)


class ValueFunction(ABC, Generic[S]):
    """Estimates how a game will end if every seat plays on as `medium` does.

    It reads only what the seat may know, so a position and its samples have the same value.
    """

    categories: tuple[str, ...]
    """The ids of `Game.categories`, in order."""
    weights_file: Path

    def __init__(self, network: Network) -> None:
        self.network = network

    @classmethod
    @cache
    def trained(cls) -> Self:
        """With the weights that ship, in double precision so that every machine plays alike."""
        return cls(Network.load(cls.weights_file).astype(np.float64))

    @classmethod
    @abstractmethod
    def feature_names(cls) -> tuple[str, ...]: ...

    @abstractmethod
    def observe(self, state: S, seat: int) -> Observation:
        """Any position of a game that is not over."""

    def expected(self, state: S, seat: int) -> dict[str, float]:
        """The seat's final points in each category. Once the game is over, the real ones."""
        if result := state.result():
            return {category: result.breakdown[seat][category] for category in self.categories}
        points = self.points([self.observe(state, seat)])[0]
        return dict(zip(self.categories, points.tolist(), strict=True))

    def points(self, observations: Iterable[Observation]) -> Array:
        """The final points of many positions at once: a row each, and a column per category."""
        features, banked = zip(*observations, strict=True)
        points: Array = self.network(matrix(features)) + np.array(banked)
        return points.round(DECIMALS)

    def to_come(self, features: Sequence[bytes]) -> list[float]:
        """For each position, the points still to come in all categories together."""
        totals: list[float] = self.network(matrix(features)).sum(axis=1).round(DECIMALS).tolist()
        return totals


def value_function(game_name: str) -> ValueFunction[Any] | None:
    """The trained value function of a game: the `VALUE` of its bots' package, if it has one."""
    package = f"{__package__}.{get_game(game_name).name}"
    return getattr(import_module(package), "VALUE", None) if find_spec(package) else None
