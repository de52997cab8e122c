"""The script of a guided game: a fixed deal, and the moves and words that teach it."""

from collections.abc import Sequence
from itertools import takewhile

import msgspec

LEARNER = 0
RIVAL = 1
"""The seats of the player and, in a game that has no solo mode, of the scripted rival."""


class LessonStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One idea. A step with no moves is only read."""

    title: str
    text: str
    id: str = ""
    """A name by which a page can show a position from this step."""
    reveal: tuple[str, ...] = ()
    """The panels of the table that are out of sight until this step."""
    feature: str | None = None
    """The panel that the text is about."""
    moves: tuple[str, ...] = ()
    """The ids of the moves that the learner makes."""
    rival: tuple[str, ...] = ()
    """The ids of the moves with which the rival answers."""


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A guided game, as a game's `lesson.toml` describes it."""

    edition: str
    """The name of a shipped edition."""
    seed: int
    seats: int
    options: tuple[str, ...]
    minutes: int
    """About how long the steps take."""
    steps: tuple[LessonStep, ...]
    opening: tuple[str, ...] = ()
    """The learner's set-up moves, which are made before the first step."""

    @property
    def hex_seed(self) -> str:
        """The seed as matches and records store it."""
        return f"{self.seed:032x}"

    @property
    def moves(self) -> list[tuple[int, str]]:
        """Every move of the script in order, each with its seat."""
        return self.moves_before(None)

    def moves_before(self, step_id: str | None) -> list[tuple[int, str]]:
        """The moves that lead to a step. Without such a step, all the moves."""
        moves = [(LEARNER, move) for move in self.opening]
        for step in takewhile(lambda step: step.id != step_id, self.steps):
            moves += [(LEARNER, move) for move in step.moves]
            moves += [(RIVAL, move) for move in step.rival]
        return moves

    def is_followed_by(self, made: Sequence[tuple[int, str]]) -> bool:
        """Whether a game's moves so far are those of the script, and no more."""
        return list(made) == self.moves[: len(made)]
