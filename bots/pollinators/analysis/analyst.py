"""How the turns of Pollinators are told apart, searched and played on."""

from collections.abc import Hashable, Sequence
from math import inf, sqrt
from random import Random

import numpy as np

from bots.analysis.analyst import Analyst, Contrast, Outlook, Plan, blend
from bots.analysis.measuring import imagined
from bots.barring import Barred
from bots.playing import play_out
from bots.pollinators.analysis import words
from bots.pollinators.search import Planner
from bots.pollinators.value import THREAT_SCALE, PollinatorsValue, observe_all
from engine import Move
from engine.moves import move
from games.pollinators.state import PollinatorsState
from games.pollinators.table import CYCLES
from games.pollinators.turn import END

DRAW = move("compost")
DRAWS_TRIED = 6
OPENING_SPREAD = 7.0
"""In points. It is fitted so that the chances of winning come true in games of `medium`."""


class _NoDraw(Barred):
    """Bars Compost's draw, which a search would see before choosing it, but not its other use."""

    def __init__(self) -> None:
        super().__init__([DRAW.id])

    def __contains__(self, move: Move) -> bool:
        return move is DRAW


class PollinatorsAnalyst(Analyst[PollinatorsState]):
    noise = 2.5
    samples = 24
    sources = words.SOURCES

    def __init__(self, value: PollinatorsValue) -> None:
        self.value = value
        self._wide = Planner(value, width=60, nodes=600, shortlist=3, seconds=inf)
        self._narrow = Planner(value, width=3, nodes=100, seconds=inf)

    def turn_of(self, state: PollinatorsState, seat: int) -> Hashable | None:
        """Cards played in a rival's turn are not judged."""
        return state.turn if seat in state.to_act() else None

    def plans(self, state: PollinatorsState, seat: int) -> list[Plan[PollinatorsState]]:
        plans = self._sure_plans(self._wide, state, seat)
        if DRAW in state.legal_moves(seat):
            plans.append(self.completed(state, seat, [DRAW]))
        return sorted(plans, key=lambda plan: -plan.outlook.lead)

    def quick_plan(self, state: PollinatorsState, seat: int) -> Plan[PollinatorsState]:
        return self._sure_plans(self._narrow, state, seat)[0]

    def completed(
        self, state: PollinatorsState, seat: int, moves: Sequence[Move]
    ) -> Plan[PollinatorsState]:
        if moves[-1] is DRAW:
            before = _after(state, seat, moves[:-1])
            draws = [_after(imagined(before, seat, n), seat, [DRAW]) for n in range(DRAWS_TRIED)]
            outlooks = [self.quick_plan(each, seat).outlook for each in draws]
            return Plan(tuple(moves), before, blend(outlooks))
        if moves[-1] is END:
            state = _after(state, seat, moves[:-1])
            return Plan(tuple(moves), state, self._outlook(state, seat, ending=True))
        rest = self._sure_plans(self._wide, _after(state, seat, moves), seat)[0]
        return Plan((*moves, *rest.moves), rest.state, rest.outlook)

    def next_decision(self, state: PollinatorsState, seat: int) -> PollinatorsState:
        return self._until(state, state.turn + (seat - state.active) % state.seats)

    def play_on(
        self, state: PollinatorsState, seat: int, start: PollinatorsState
    ) -> PollinatorsState:
        """Through the rivals' replies, to the start of the seat's next turn."""
        return self._until(state, start.turn + state.seats)

    def plays_to_the_end(self, start: PollinatorsState) -> bool:
        return start.cycle == CYCLES - 1

    def outlook(self, state: PollinatorsState, seat: int) -> Outlook:
        return self._outlook(state, seat, ending=False)

    def spread(self, state: PollinatorsState) -> float:
        turns = CYCLES * state.seats
        return OPENING_SPREAD * sqrt((turns - state.turn - 0.99) / turns)

    def kind(self, state: PollinatorsState, moves: Sequence[Move]) -> str:
        return words.kind(moves)

    def phrases(
        self, state: PollinatorsState, seat: int, moves: Sequence[Move], *, brief: bool
    ) -> list[str]:
        return words.phrases(state, seat, moves, brief)

    def contrast(
        self,
        state: PollinatorsState,
        other: PollinatorsState,
        seat: int,
        *,
        spared: float,
        more: str,
    ) -> Contrast:
        return words.contrast(state, other, seat, more)

    def _until(self, state: PollinatorsState, turn: int) -> PollinatorsState:
        """Play every seat quickly, until this turn begins or the game ends."""
        rng = Random(0)

        def plan_for(mover: int) -> list[Move]:
            return self._narrow(state.sample(mover, rng.getrandbits(64)), mover, rng)

        moves = play_out(state, plan_for)
        while state.turn < turn and next(moves, None):
            pass
        return state

    def _sure_plans(
        self, planner: Planner, state: PollinatorsState, seat: int
    ) -> list[Plan[PollinatorsState]]:
        return [
            Plan((*line.moves, END), line.state, self._outlook(line.state, seat, ending=True))
            for line in planner.lines(state, seat, _NoDraw())
        ]

    def _outlook(self, state: PollinatorsState, seat: int, ending: bool) -> Outlook:
        """If `ending`, only the draw is left of the turn at hand."""
        if state.turn + ending >= CYCLES * state.seats:
            points = np.array([[*each.breakdown(state.cards).values()] for each in state.gardens])
        else:
            points = self.value.points(observe_all(state, seat, ending))
        rivals = np.delete(points.sum(axis=1), seat)
        threat = THREAT_SCALE * np.log(np.exp(rivals / THREAT_SCALE).sum())
        return Outlook(points[seat], rivals, round(points[seat].sum() - threat, 3))


def _after(state: PollinatorsState, seat: int, moves: Sequence[Move]) -> PollinatorsState:
    state = state.copy()
    for each in moves:
        state.perform(seat, each)
    return state
