"""How Rosalie's turns are told apart, searched and played on."""

from collections.abc import Hashable, Sequence
from math import inf, sqrt
from random import Random

import numpy as np
from msgspec.structs import replace

from bots.analysis.analyst import Analyst, Contrast, Outlook, Plan, blend
from bots.analysis.measuring import imagined
from bots.barring import NOTHING
from bots.rosalie.analysis import care, words
from bots.rosalie.analysis.lines import at_action, finishes, tried
from bots.rosalie.course import moved_on
from bots.rosalie.lookahead import Planner
from bots.rosalie.search import Line, after
from bots.rosalie.value import RosalieValue
from engine import Move
from games.rosalie.state import RosalieState
from games.rosalie.table import Table
from games.rosalie.terms import LAST_ROUND, Phase

WIDTH, NARROW, PLANS = 4, 2, 3
DRAWS_TRIED = 6
ACTING = (Phase.ROWS, Phase.ACTIONS)
OPENING_SPREAD = 30.0
"""In VP: about the standard deviation of a good bot's solo scores."""


class RosalieAnalyst(Analyst[RosalieState]):
    noise = 5.0
    samples = 6
    sources = words.SOURCES

    def __init__(self, value: RosalieValue) -> None:
        self.value = value
        self.planner = Planner(
            value, width=WIDTH, rows=6, whim=0, paths=4, depth=4, nodes=1000, seconds=inf
        )

    def turn_of(self, state: RosalieState, seat: int) -> Hashable | None:
        """A row and its action are one decision. The choice of a character is a matter of taste."""
        table = state.table
        if table.phase in ACTING:
            return table.round, table.cycle
        return None if table.phase in (Phase.CHARACTERS, Phase.OVER) else table.turn

    def has_news(self, earlier: RosalieState, state: RosalieState, seat: int) -> bool:
        if state.barriers == earlier.barriers:
            return False
        return not _on_offer(state.table, seat) <= _on_offer(earlier.table, seat)

    def plans(self, state: RosalieState, seat: int) -> list[Plan[RosalieState]]:
        table = state.table
        plans = [self._plan(line, seat) for line in finishes(self.value, table, seat, WIDTH, PLANS)]
        if table.phase is Phase.CHARACTERS:
            return plans
        return sorted(plans, key=lambda plan: -plan.outlook.lead)

    def best_plan(self, state: RosalieState, seat: int) -> Plan[RosalieState]:
        """A row or an action is chosen as `hard` chooses it, by the turns that it leads to."""
        if state.table.estates[seat].steps[-1].kind not in ("row", "action"):
            return super().best_plan(state, seat)
        return self._plan(self.planner.turn(state.table, seat, Random(0), NOTHING), seat)

    def quick_plan(self, state: RosalieState, seat: int) -> Plan[RosalieState]:
        return self._plan(finishes(self.value, state.table, seat, width=1, count=1)[0], seat)

    def completed(
        self, state: RosalieState, seat: int, moves: Sequence[Move]
    ) -> Plan[RosalieState]:
        if moves[-1].kind == "draw":
            return self._with_draw(state, seat, moves)
        table = at_action(tried(state.table, seat, moves), seat)
        rest = finishes(self.value, table, seat, WIDTH, PLANS)[0]
        return self._plan(Line((*moves, *rest.moves), rest.table), seat)

    def stand_in(self, state: RosalieState, seat: int) -> RosalieState:
        if seat in state.to_act():
            return state
        state = state.copy()
        while not state.round and (waiting := state.to_act()) and seat not in waiting:
            state.perform(waiting[0], state.legal_moves(waiting[0])[0])
        return RosalieState(moved_on(state.table, seat))

    def play_on(self, state: RosalieState, seat: int, start: RosalieState) -> RosalieState:
        """To the end of the round, by when care, Contracts and sales have shown their worth."""
        state = self.stand_in(state, seat)
        while state.round <= max(1, start.round) and state.to_act():
            for move in finishes(self.value, state.table, seat, NARROW, count=1)[0].moves:
                if move not in state.legal_moves(seat):
                    break
                state.perform(seat, move)
                state = self.stand_in(state, seat)
        return state

    def plays_to_the_end(self, start: RosalieState) -> bool:
        return start.round == LAST_ROUND

    def spread(self, state: RosalieState) -> float:
        rounds_left = LAST_ROUND - state.round + (0.5 if state.table.phase in ACTING else 0.1)
        return OPENING_SPREAD * sqrt(rounds_left / LAST_ROUND)

    def kind(self, state: RosalieState, moves: Sequence[Move]) -> str:
        return words.kind(state.table, moves)

    def phrases(
        self, state: RosalieState, seat: int, moves: Sequence[Move], *, brief: bool
    ) -> list[str]:
        return words.phrases(state.table, seat, moves, brief)

    def contrast(
        self, state: RosalieState, other: RosalieState, seat: int, *, spared: float, more: str
    ) -> Contrast:
        return words.contrast(state.table, other.table, seat, spared, more)

    def danger(self, state: RosalieState, seat: int) -> str:
        return care.warning(state.table, seat)

    def _with_draw(
        self, state: RosalieState, seat: int, moves: Sequence[Move]
    ) -> Plan[RosalieState]:
        """An extra draw is worth the mean of the best turns that some samples' cards allow."""
        table, outlooks = at_action(tried(state.table, seat, moves[:-1]), seat), []
        for number in range(DRAWS_TRIED):
            decks = imagined(state, seat, number).table.decks
            drawn = after(replace(table, decks=decks), seat, moves[-1:])
            line = finishes(self.value, drawn, seat, WIDTH, count=1)[0]
            outlooks.append(self._plan(line, seat).outlook)
        return Plan(tuple(moves), RosalieState(tried(table, seat, moves[-1:])), blend(outlooks))

    def _plan(self, line: Line, seat: int) -> Plan[RosalieState]:
        state = valued = RosalieState(line.table)
        if state.round == LAST_ROUND and line.table.phase is Phase.INCOME:
            valued = self.stand_in(state, seat)  # The real score needs no estimate.
        return Plan(line.moves, state, self.outlook(valued, seat))

    def outlook(self, state: RosalieState, seat: int) -> Outlook:
        points = np.array([[*self.value.expected(state, s).values()] for s in range(state.seats)])
        rivals = np.delete(points.sum(axis=1), seat)
        lead = float(points[seat].sum() - (rivals.mean() if rivals.size else 0))
        return Outlook(points[seat], rivals, lead, len(state.table.estates[seat].withered))


def _on_offer(table: Table, seat: int) -> set[str]:
    flowers = (*table.market, table.estates[seat].drawn)
    return {flower.id for row in flowers for flower in row} | {each.id for each in table.display}
