"""The verdict on each turn of a game, or on another turn from one of its positions."""

from collections.abc import Iterable, Sequence
from math import pi, sqrt
from typing import Any

import numpy as np
from msgspec.structs import replace

from bots.analysis import reasons
from bots.analysis.analyst import Analyst, Outlook, analyst_of, blend
from bots.analysis.luck import luck
from bots.analysis.measuring import Comparison, compare, imagined, is_mistake
from bots.analysis.turns import Part, Turn, TurnLog, ids, legal_move
from bots.analysis.verdicts import Decision, SeatReview, Trial
from bots.policy import S
from engine import IllegalMove, State

COSTLIEST = 3
TELLING_SHARE = 0.25
"""The better turn departs from the played one at the first part with this share of its loss."""


class Reviewer:
    """One seat's decisions in a recorded game. Each can be judged apart, in any order.

    `start` is the game as it was dealt, and `moves` are its pairs of a seat and a move's id.
    Raises IllegalMove if they do not replay.
    """

    def __init__(
        self, game_name: str, start: State, moves: Iterable[tuple[int, str]], seat: int
    ) -> None:
        self._analyst, self.seat = analyst_of(game_name), seat
        state, log = start.copy(), TurnLog(self._analyst, seat)
        for at, (mover, move_id) in enumerate(moves):
            move = legal_move(state, mover, move_id)
            log.add(at, state, mover, move)
            state.perform(mover, move)
        self._turns, self._end = log.turns, state
        self.result = state.result()
        """How the replay ended, or None if the moves stop short of the end."""

    def __len__(self) -> int:
        return len(self._turns)

    def decision(self, index: int) -> Decision:
        """Judge one of the seat's `len(self)` decisions."""
        analyst, turn = self._analyst, self._turns[index]
        following = self._turns[index + 1][0].state if index + 1 < len(self) else self._end
        outcomes = [*[part.state for part in turn[1:]], following]
        lucky = sum(luck(analyst, self.seat, *pair) for pair in zip(turn, outcomes, strict=True))
        return replace(verdict(analyst, turn, self.seat), luck=round(lucky, 1))

    def summary(self, decisions: Sequence[Decision]) -> SeatReview:
        """Add up all the decisions."""
        score = decisions[-1].expected - decisions[-1].loss if decisions else 0
        if self.result:
            score = self.result.scores[self.seat]
        mistakes = [index for index, each in enumerate(decisions) if each.mistake]
        return SeatReview(
            seat=self.seat,
            decisions=tuple(decisions),
            expected=decisions[0].expected if decisions else score,
            score=round(score, 1),
            points_lost=round(sum(each.loss for each in decisions), 1),
            luck=round(sum(each.luck for each in decisions), 1),
            costliest=tuple(sorted(mistakes, key=lambda i: -decisions[i].loss)[:COSTLIEST]),
        )


def try_turn(game_name: str, state: State, seat: int, moves: Iterable[str]) -> Trial:
    """Play some of the seat's turn on a copy, standing in for any rival that it must wait for.

    Raises IllegalMove, also for a move past the end of the turn.
    """
    return _tried(TurnLog(analyst_of(game_name), seat), state, moves)


def judge(game_name: str, state: State, seat: int, moves: Iterable[str]) -> Decision:
    """Judge a turn from this position as a review would. Raises IllegalMove as `try_turn` does.

    A turn that stops short is taken to be finished in the best way.
    """
    log = TurnLog(analyst_of(game_name), seat)
    _tried(log, state, moves)
    if not log.turns:
        raise IllegalMove("There is no turn to judge.")
    return verdict(log.analyst, log.turns[0], seat)


def _tried(log: TurnLog[Any], state: State, moves: Iterable[str]) -> Trial:
    analyst, seat, state = log.analyst, log.seat, state.copy()
    turn, awaited = analyst.turn_of(state, seat), state
    finished = turn is None
    for at, move_id in enumerate(moves):
        if finished:
            raise IllegalMove("The turn is over.")
        if move_id not in ids(state.legal_moves(seat)):
            state = awaited
        move = legal_move(state, seat, move_id)
        log.add(at, state, seat, move)
        state.perform(seat, move)
        awaited = analyst.stand_in(state, seat)
        finished = analyst.turn_of(awaited, seat) != turn
    return Trial(state if finished else awaited, finished)


def verdict(analyst: Analyst[S], turn: Turn[S], seat: int) -> Decision:
    """Judge each part of a turn on what was known as that part began, and add up the losses."""
    found = [compare(analyst, part.state, seat, part.moves) for part in turn]
    telling = TELLING_SHARE * sum(each.loss for each in found)
    parting = next((i for i, each in enumerate(found) if each.loss >= telling), 0)
    first = parting
    while turn[first].follows_on:
        first -= 1
    played = [move for part in turn[first:] for move in part.moves]
    text = reasons.in_order(_phrases(analyst, seat, turn[first:], brief=True))
    outlook = max(found[0].better.outlook, found[0].played.outlook, key=lambda each: each.lead)
    decision = Decision(
        at=turn[first].at,
        round=turn[0].state.round,
        kind=analyst.kind(turn[0].state, [move for part in turn for move in part.moves]),
        played=ids(played),
        best=ids(played),
        played_text=text,
        best_text=text,
        expected=round(outlook.score, 1),
        chance=_chance(outlook, analyst.spread(turn[0].state)),
        loss=0.0,
        mistake=False,
        reason=reasons.NOTHING_BETTER,
    )
    if not telling:
        return decision
    return _faulted(analyst, seat, decision, turn[first:], found[parting:])


def _faulted(
    analyst: Analyst[S], seat: int, decision: Decision, turn: Turn[S], found: list[Comparison[S]]
) -> Decision:
    """The decision with its better turn. `found` is for the last parts, from where the two part."""
    *shared, parting = turn[: len(turn) - len(found) + 1]
    better = found[0].better
    best: Turn[S] = [*shared, Part(parting.at, parting.state, moves=list(better.moves))]
    for brief in (True, False):
        as_played, as_best = (_phrases(analyst, seat, each, brief) for each in (turn, best))
        if as_played != as_best:
            break
    advice = reasons.instead(as_best, as_played)
    loss = round(sum(each.loss for each in found), 1)
    gain = blend([each.gain for each in found], [bool(each.loss) for each in found])
    mistake = is_mistake(analyst, found)
    why = reasons.criticism(analyst, seat, better.state, found[-1].played.state, gain, loss)
    return replace(
        decision,
        best=ids(move for part in best for move in part.moves),
        played_text=reasons.in_order(as_played),
        best_text=reasons.in_order(as_best),
        loss=loss,
        mistake=mistake,
        reason=f"Better: {advice}. {why}"
        if mistake
        else f"Perhaps {advice}. {why} That is too close to call a mistake.",
    )


def _phrases(analyst: Analyst[S], seat: int, turn: Turn[S], brief: bool) -> list[str]:
    said = [
        phrase
        for part in turn
        for phrase in analyst.phrases(imagined(part.state, seat), seat, part.moves, brief=brief)
    ]
    return said or _phrases(analyst, seat, turn, brief=False)


def _chance(outlook: Outlook, spread: float) -> float | None:
    """Of the highest score, if each has an error of this size with a Gumbel distribution."""
    if not outlook.rivals.size:
        return None
    odds = np.exp(((outlook.rivals - outlook.score) * pi / sqrt(6) / spread).clip(max=50))
    return round(float(1 / (1 + odds.sum())), 3)
