"""Replays and judges a finished game. Subprocesses import this, so it must not need Django."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from bots import analysis
from engine import JSON, IllegalMove, State
from portal.core.exceptions import Conflict

RULES_CHANGED = "The rules have been corrected since this game was played, and "


class Unavailable(Conflict):
    """The game cannot be replayed. `detail` says why."""

    code = "unavailable"


@dataclass(frozen=True, slots=True)
class Progress:
    """How far the judging of one seat has come."""

    total: int
    decisions: list[JSON]
    summary: JSON | None
    """An `analysis.SeatReview`, once every decision is judged."""


@dataclass(frozen=True, slots=True)
class PlayedGame:
    game: str
    start: State
    moves: Sequence[tuple[int, str]]
    scores: tuple[int, ...] | None
    """What the moves led to, or None if the game was not played to its end."""

    def position(self, at: int) -> State:
        """The position after this many moves. Raises Unavailable."""
        state = self.start.copy()
        for number, (seat, move) in enumerate(self.moves[:at], 1):
            try:
                state.apply(seat, move)
            except IllegalMove:
                raise Unavailable(f"{RULES_CHANGED}move {number} is no longer legal.") from None
        return state

    def check(self) -> None:
        """Raise Unavailable unless the moves still replay to the same result."""
        result = self.position(len(self.moves)).result()
        if self.scores is not None and (result is None or result.scores != self.scores):
            raise Unavailable(f"{RULES_CHANGED}its moves no longer lead to the same result.")

    def judge(self, seat: int, judged: list[JSON], seconds: float) -> Progress:
        """Judge the seat's next decisions: at least one, and more until the time is used."""
        end = time.monotonic() + seconds
        if not judged:
            self.check()
        reviewer = analysis.Reviewer(self.game, self.start, self.moves, seat)
        decisions = msgspec.convert(judged, list[analysis.Decision])
        while len(decisions) < len(reviewer):
            decisions.append(reviewer.decision(len(decisions)))
            if time.monotonic() >= end:
                break
        if len(decisions) < len(reviewer):
            return Progress(len(reviewer), msgspec.to_builtins(decisions), None)
        summary = msgspec.to_builtins(reviewer.summary(decisions))
        return Progress(len(reviewer), summary.pop("decisions"), summary)
