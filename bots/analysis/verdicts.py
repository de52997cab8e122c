"""What analysis gives back. All but `Trial` can be stored with `msgspec.to_builtins`."""

from typing import NamedTuple

from msgspec import Struct

from engine import State


class Hint(Struct, frozen=True):
    """A move to make now."""

    move: str
    reason: str
    line: tuple[str, ...]
    """The planned rest of the turn, beginning with `move`."""


class Caution(Struct, frozen=True):
    """A warning that a turn is costly."""

    loss: float
    reason: str
    best: tuple[str, ...]
    """The better moves, from the position that was given."""


class Decision(Struct, frozen=True):
    """The verdict on one whole turn."""

    at: int
    """How many of the record's moves come before `played`."""
    round: int
    kind: str
    """A short label, such as "Cultivate" or "Flower Show"."""
    played: tuple[str, ...]
    """The seat's own moves. In the record, rivals' moves may lie between them."""
    best: tuple[str, ...]
    """The same as `played` if nothing better was found. It may stop where a card is drawn."""
    played_text: str
    best_text: str
    expected: float
    """The seat's expected final score as the turn began."""
    chance: float | None
    """Its chance of winning then, from 0 to 1. None in a solo game."""
    loss: float
    """In points, and never negative."""
    mistake: bool
    """Whether the loss is beyond the noise of the estimate."""
    reason: str
    luck: float = 0.0
    """What the cards and the rivals added before the next decision. `judge` leaves it at 0."""


class SeatReview(Struct, frozen=True):
    """One seat's game. `expected - points_lost + luck` misses `score` by the estimates' error."""

    seat: int
    decisions: tuple[Decision, ...]
    expected: float
    """The expected final score at the first decision."""
    score: float
    """The final score or, if the game was cut short, the last estimate of it."""
    points_lost: float
    luck: float
    costliest: tuple[int, ...]
    """The indices in `decisions` of up to three mistakes, worst first."""


class Trial(NamedTuple):
    """The position after some moves of a turn."""

    state: State
    finished: bool
    """Whether the turn is over."""
