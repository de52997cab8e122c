"""Elo for any number of seats, treating a game as a match between each pair of them."""

from collections.abc import Sequence
from typing import NamedTuple

START = 1500.0
PROVISIONAL_GAMES = 10


class Entrant(NamedTuple):
    rating: float
    games: int
    """The number of earlier games on this rating list."""
    place: int


def expected(own: float, rival: float) -> float:
    return 1 / (1 + 10 ** ((rival - own) / 400))


def k_factor(games: int) -> int:
    return 60 if games < PROVISIONAL_GAMES else 40 if games < 30 else 20


def changes(table: Sequence[Entrant]) -> list[float]:
    """Return each seat's change of rating, all computed from the ratings before the game."""
    # The sum includes the seat itself, which adds zero: a draw, with a draw expected.
    return [
        k_factor(own.games)
        / (len(table) - 1)
        * sum(_outcome(own, rival) - expected(own.rating, rival.rating) for rival in table)
        for own in table
    ]


def _outcome(own: Entrant, rival: Entrant) -> float:
    return 0.5 if own.place == rival.place else float(own.place < rival.place)
