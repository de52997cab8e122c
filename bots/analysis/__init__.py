"""Hints, warnings and the review of a game, all from what the player could know.

Moves are given and returned as ids. In any text, ``{2}`` stands for the name of seat 2. The same
arguments always give the same answer, and no function changes the state that it is given.
"""

from bots.analysis.analyst import supports
from bots.analysis.coach import danger, hint, warning
from bots.analysis.review import Reviewer, judge, try_turn
from bots.analysis.verdicts import Caution, Decision, Hint, SeatReview, Trial

__all__ = [
    "VERSION",
    "Caution",
    "Decision",
    "Hint",
    "Reviewer",
    "SeatReview",
    "Trial",
    "danger",
    "hint",
    "judge",
    "supports",
    "try_turn",
    "warning",
]

VERSION = 1
"""Raise it whenever the method or the weights change enough to make stored reviews stale."""
