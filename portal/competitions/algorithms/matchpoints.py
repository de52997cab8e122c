"""Matchpoints, as in duplicate bridge: each score is compared with every other on the same deal."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from portal.competitions.algorithms.standings import score_share

UNOPPOSED = Fraction(50)
"""The percentage of a deal's only entrant, who has nobody to beat or lose to."""


@dataclass(frozen=True, slots=True)
class Award:
    """What one entrant earned from one deal. The defaults are for one who did not finish it."""

    score: int | None = None
    place: int | None = None
    matchpoints: int = 0
    percent: Fraction = Fraction(0)
    share: Fraction = Fraction(0)
    """The score as a part of the best one."""


def award(scores: Mapping[int, int | None]) -> dict[int, Award]:
    """Score a deal: 2 for each entrant beaten and 1 for each tied, out of 2 for every rival.

    An entrant whose score is None earns nothing, and is beaten by everyone who has a score.
    """
    made = sorted(score for score in scores.values() if score is not None)
    absent, most = len(scores) - len(made), 2 * (len(scores) - 1)

    def earned(score: int) -> Award:
        below, up_to = bisect_left(made, score), bisect_right(made, score)
        matchpoints = 2 * (absent + below) + (up_to - below - 1)
        percent = Fraction(100 * matchpoints, most) if most else UNOPPOSED
        return Award(
            score, len(made) - up_to + 1, matchpoints, percent, score_share(score, made[-1])
        )

    return {entry: Award() if score is None else earned(score) for entry, score in scores.items()}


def mean_of_best(percentages: Iterable[Fraction], count: int) -> Fraction:
    """The mean of the best `count` percentages. Any that are missing count as nothing."""
    return Fraction(sum(sorted(percentages, reverse=True)[:count]), count or 1)
