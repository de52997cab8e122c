"""How much better another plan would have been.

The value function chooses the better plan, and the best of many estimates tends to be too high.
So the gain is measured afresh, by playing both plans on in the same few samples.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot, inf, sqrt
from statistics import stdev
from typing import Generic

from bots.analysis.analyst import Analyst, Outlook, Plan, blend
from bots.analysis.turns import begin
from bots.policy import S
from engine import Move
from engine.chance import derive_seed

FIRST_LOOK = 0.25
"""The weight that the value function's own estimate keeps beside the samples'."""
STANDARD_ERRORS = 2
TRIFLE = 0.5
"""In points. A smaller loss is none."""


@dataclass(frozen=True)
class Comparison(Generic[S]):
    played: Plan[S]
    better: Plan[S]
    gain: Outlook
    """The better plan's outlook less the played one's."""
    error: float = 0.0
    """The standard error of the gain in score. It is 0 where no samples were played on."""

    @property
    def loss(self) -> float:
        """Points that were given up to cost the rivals as many are not lost."""
        points = min(self.gain.score, self.gain.lead)
        return points if points >= TRIFLE else 0.0


def imagined(state: S, seat: int, number: int = 0) -> S:
    """Return one of the seat's samples. They depend on nothing that it cannot know."""
    return state.sample(seat, derive_seed(number, f"analysis {state.turn}"))


def compare(
    analyst: Analyst[S], state: S, seat: int, moves: Sequence[Move], slight: float = -inf
) -> Comparison[S]:
    """Compare moves with the best plan.

    A gap of less than `slight` points is taken on trust, unless the moves spoil something or the
    real score is within reach. Two ways to one position are never played on.
    """
    sample = imagined(state, seat)
    better = analyst.best_plan(sample, seat)
    if better.moves[: len(moves)] == tuple(moves):
        return Comparison(better, better, better.outlook - better.outlook)
    played = analyst.completed(sample, seat, moves)
    first_look = Comparison(played, better, better.outlook - played.outlook)
    ends = analyst.plays_to_the_end(sample)
    in_doubt = first_look.loss >= slight or first_look.gain.spoilt < 0 or ends
    if not (in_doubt and first_look.gain.points.any()):
        return first_look
    gains: list[Outlook] = []
    for number in range(1, analyst.samples + 1):
        sample = imagined(state, seat, number)
        one, other = (_played_on(analyst, sample, seat, plan) for plan in (better, played))
        gains.append(one - other)
        if number == max(2, analyst.samples // 2) and _is_plain(analyst, first_look, gains):
            break
    measured, share = blend(gains), 1 if ends else 1 - FIRST_LOOK
    gain = replace(blend([first_look.gain, measured], [1 - share, share]), spoilt=measured.spoilt)
    error = share * stdev(each.score for each in gains) / sqrt(len(gains))
    return Comparison(played, better, gain, error)


def _is_plain(analyst: Analyst[S], first_look: Comparison[S], gains: Sequence[Outlook]) -> bool:
    """Whether the samples so far find little, or each confirms a mistake that was plain to see."""
    least = min(first_look.loss, *[each.score for each in gains])
    return blend(gains).score < analyst.noise / 2 or least >= analyst.noise


def _played_on(analyst: Analyst[S], sample: S, seat: int, plan: Plan[S]) -> Outlook:
    later = analyst.play_on(begin(analyst, sample, seat, plan.moves), seat, sample)
    return analyst.outlook(later, seat)


def is_mistake(analyst: Analyst[S], comparisons: Sequence[Comparison[S]]) -> bool:
    """Return whether their losses together are beyond the noise."""
    error = hypot(*[each.error for each in comparisons if each.loss])
    return sum(each.loss for each in comparisons) >= max(analyst.noise, STANDARD_ERRORS * error)
