"""Luck: how much better a seat's next position was than it could expect from the moves it made.

Both sides are valued alike, so an error of the value function cancels, and a weak player is on
average no unluckier than a strong one.
"""

from statistics import fmean

from bots.analysis.analyst import Analyst
from bots.analysis.measuring import imagined
from bots.analysis.turns import Part
from bots.policy import S

SAMPLES = 3


def luck(analyst: Analyst[S], seat: int, part: Part[S], outcome: S) -> float:
    """Return the luck of a part of a turn. `outcome` is the seat's next decision, or the end."""
    others = (_outcome(analyst, seat, part, number) for number in range(1, SAMPLES + 1))
    usual = [_prospects(analyst, other, seat) for other in others if other is not None]
    return _prospects(analyst, imagined(outcome, seat), seat) - fmean(usual) if usual else 0.0


def _outcome(analyst: Analyst[S], seat: int, part: Part[S], number: int) -> S | None:
    """What the same moves lead to in a sample, if they are legal there."""
    state = imagined(part.state, seat, number)
    for move in part.moves:
        if move not in state.legal_moves(seat):
            state = analyst.stand_in(state, seat)
        if move not in state.legal_moves(seat):
            return None
        state.perform(seat, move)
    return analyst.next_decision(state, seat)


def _prospects(analyst: Analyst[S], state: S, seat: int) -> float:
    if seat not in state.to_act():
        return analyst.outlook(state, seat).score
    return analyst.quick_plan(state, seat).outlook.score
