"""How a game ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Result:
    """The outcome. Every field holds one entry per seat."""

    scores: tuple[int, ...]
    """The final points."""
    places: tuple[int, ...]
    """From 1, with ties as 1, 1, 3."""
    breakdown: tuple[Mapping[str, int], ...]
    """Points under each of `Game.categories`. They add up to the score."""
    characters: tuple[str | None, ...]
    """Ids from `Game.characters`. None in a game without characters."""
    traits: tuple[tuple[str, ...], ...]
    """The ids, from `Game.traits`, of what the seat held: ability cards, species, bonuses."""
    positions: tuple[int, ...]
    """Where the seat stood in the opening turn order, from 0."""
    progress: tuple[tuple[int, ...], ...]
    """The seat's points at the end of each round. The last is its score."""


@dataclass(frozen=True, slots=True)
class Points:
    """Points that one card, skill, sale or the like won or cost a seat."""

    round: int | None
    """When they were scored, or None for the final scoring."""
    category: str
    """An id from `Game.categories`."""
    source: str
    """What scored them, in words."""
    points: int
    """Negative for a loss."""


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """Places for comparable keys, highest first. Equal keys share a place."""
    return tuple(1 + sum(other > key for other in keys) for key in keys)
