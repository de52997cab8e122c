"""What analysis needs to know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, NamedTuple

import numpy as np

from bots.network import Array
from bots.policy import S
from engine import Move, SetupError
from games import get_game


@dataclass(frozen=True)
class Outlook:
    """How a game is expected to end for one seat, or the difference between two such estimates."""

    points: Array
    """The seat's final points, by category."""
    rivals: Array
    """Its rivals' final scores, in seat order."""
    lead: float
    """Its score less theirs, weighted as the game's bots weigh them. Alone, it is the score."""
    spoilt: float = 0.0
    """How many of its pieces it has lost for good so far, such as withered flowers."""

    @property
    def score(self) -> float:
        return float(self.points.sum())

    def __sub__(self, other: "Outlook") -> "Outlook":
        return blend([self, other], [1, -1])


def blend(outlooks: Sequence[Outlook], weights: Sequence[float] | None = None) -> Outlook:
    """Return the weighted sum, or without weights the mean."""
    shares = np.array(weights or [1 / len(outlooks)] * len(outlooks))
    return Outlook(
        shares @ np.array([each.points for each in outlooks]),
        shares @ np.array([each.rivals for each in outlooks]),
        float(shares @ [each.lead for each in outlooks]),
        float(shares @ [each.spoilt for each in outlooks]),
    )


@dataclass(frozen=True)
class Plan(Generic[S]):
    """A way to finish a turn, valued with no card drawn."""

    moves: tuple[Move, ...]
    state: S
    """The position after them, in which the rivals have stood still."""
    outlook: Outlook


class Contrast(NamedTuple):
    """How one position differs from another, in phrases that follow "It"."""

    costs: list[str]
    gains: list[str]


class Analyst(ABC, Generic[S]):
    """A game's searches and words. Those that search are handed only samples."""

    noise: float
    """The least loss, in points, that is called a mistake."""
    samples: int
    """How many samples a measurement takes. It stops halfway if the answer is plain."""
    sources: Mapping[str, str]
    """For each score category in order, the words that follow "mostly from"."""

    @abstractmethod
    def turn_of(self, state: S, seat: int) -> Hashable | None:
        """Return a key that all moves of one decision share, or None if this one is not judged."""

    def has_news(self, earlier: S, state: S, seat: int) -> bool:
        """Return whether the seat's own moves have revealed something that could change a plan."""
        return state.barriers > earlier.barriers

    @abstractmethod
    def plans(self, state: S, seat: int) -> list[Plan[S]]:
        """Return some good ways to finish the turn, best first. There is at least one."""

    def best_plan(self, state: S, seat: int) -> Plan[S]:
        """Return the plan to advise, which a deeper search may find outside `plans`."""
        return self.plans(state, seat)[0]

    @abstractmethod
    def quick_plan(self, state: S, seat: int) -> Plan[S]:
        """Return a good way to finish the turn, from a narrow search."""

    @abstractmethod
    def completed(self, state: S, seat: int, moves: Sequence[Move]) -> Plan[S]:
        """Return the best plan that begins with these moves, of which only the last has news."""

    def stand_in(self, state: S, seat: int) -> S:
        """Return the position once the rivals whom the seat awaits within its turn have moved."""
        return state

    def next_decision(self, state: S, seat: int) -> S:
        """Let the rivals move until the seat is awaited or the game ends. It may change `state`."""
        return self.stand_in(state, seat)

    @abstractmethod
    def play_on(self, state: S, seat: int, start: S) -> S:
        """Play quickly to a point that depends only on `start`. It may change `state`."""

    @abstractmethod
    def plays_to_the_end(self, start: S) -> bool:
        """Return whether that point is the end of the game."""

    @abstractmethod
    def outlook(self, state: S, seat: int) -> Outlook:
        """Return the value function's estimate or, once the game is over, the real scores."""

    @abstractmethod
    def spread(self, state: S) -> float:
        """Return the standard deviation of a seat's final score around its estimate."""

    @abstractmethod
    def kind(self, state: S, moves: Sequence[Move]) -> str:
        """Return a short label for a turn that begins in this position."""

    @abstractmethod
    def phrases(self, state: S, seat: int, moves: Sequence[Move], *, brief: bool) -> list[str]:
        """Return the moves as commands. If `brief`, those that only serve others are left out."""

    @abstractmethod
    def contrast(self, state: S, other: S, seat: int, *, spared: float, more: str) -> Contrast:
        """Return what the seat has in one position and not the other.

        It loses `spared` fewer pieces. `more` goes after each number: " more", or nothing.
        """

    def danger(self, state: S, seat: int) -> str:
        """Return a warning of harm that the seat may still avoid, or nothing."""
        return ""


def supports(game_name: str) -> bool:
    """Return whether this game has hints and reviews."""
    package = f"bots.{get_game(game_name).name}"
    return bool(find_spec(package) and find_spec(f"{package}.analysis"))


@cache
def analyst_of(game_name: str) -> Analyst[Any]:
    """Return the `ANALYST` of `bots.<game name>.analysis`, or raise SetupError."""
    if not supports(game_name):
        raise SetupError(f"{get_game(game_name).title} has no hints or reviews.")
    analyst: Analyst[Any] = import_module(f"bots.{game_name}.analysis").ANALYST
    return analyst
