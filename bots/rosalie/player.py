"""The searching bot: which search answers which decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bots.rosalie.appraisal import Appraiser
from bots.rosalie.course import moved_on, row_for
from bots.rosalie.evaluation import RosalieEvaluation
from bots.rosalie.options import options
from bots.rosalie.turns import Line, Search, after
from engine import Move
from games.rosalie.rules import free_actions, setup
from games.rosalie.rules.scoring import breakdown
from games.rosalie.state import RosalieState
from games.rosalie.table import Draft, Table
from games.rosalie.terms import DEBT_PRICE, LAST_ROUND, Phase

COINS_IN_RESERVE = 18
"""A loan costs more than a year's interest, so Coins that will soon be spent repay nothing."""
CHARACTER_WHIM = 12.0
"""In VP. Without it a bot would always be the same character."""


@dataclass(frozen=True)
class Player:
    """Plays the best turn that it finds on its sample."""

    evaluation: RosalieEvaluation
    width: int

    def __call__(self, state: RosalieState, seat: int, rng: Random) -> list[Move]:
        if seat not in state.to_act():
            return []
        return up_to_barrier(state.table, seat, self.moves(state.table, seat, rng))

    def moves(self, table: Table, seat: int, rng: Random) -> Sequence[Move]:
        if table.phase is Phase.CHARACTERS:
            return [self._character(table, seat, rng)]
        if table.phase is Phase.SETUP:
            return self._draft(table, seat).moves
        if table.phase is Phase.ROWS:
            return [row_for(self.turn(table, seat), table, seat)]
        if table.phase is Phase.ACTIONS:
            return self.turn(table, seat).moves
        return self.round_end(table, seat)

    def turn(self, table: Table, seat: int) -> Line:
        return Search(self.evaluation, table, seat, self.width).turns()[0]

    def round_end(self, table: Table, seat: int) -> Sequence[Move]:
        """The answer to a decision after the Action Phase."""
        estate = table.estates[seat]
        kind = estate.steps[-1].kind
        if kind == "income" and table.round == LAST_ROUND:
            incomes = options(table, estate)
            return max(incomes, key=lambda each: self.final_score(after(table, seat, each), seat))
        if kind != "round-end":
            search = Search(self.evaluation, table, seat, self.width)
            return (search.contracts() if kind == "contracts" else search.decision()).moves
        endings = options(table, estate)
        if table.round == LAST_ROUND:
            return endings[0]
        if table.autumn and estate.debt and estate.coins >= DEBT_PRICE + COINS_IN_RESERVE:
            return [free_actions.REPAY_DEBT]
        if len(endings) == 1:
            return endings[0]
        morning = moved_on(after(table, seat, endings[0]), seat)
        appraiser = Appraiser(self.evaluation, morning, seat)

        def worth(ending: Sequence[Move]) -> float:
            morning.estates[seat].stock = after(table, seat, ending).estates[seat].stock
            return appraiser.value(morning)

        return max(endings, key=worth)

    def final_score(self, table: Table, seat: int) -> int:
        table = self.next_turn(moved_on(table, seat), seat)
        return sum(breakdown(table, table.estates[seat]).values())

    def next_turn(self, table: Table, seat: int) -> Table:
        """The table once the round's end has been played, if it has begun."""
        while table.phase not in (Phase.ROWS, Phase.OVER):
            table = moved_on(after(table, seat, self.round_end(table, seat)), seat)
        return table

    def _draft(self, table: Table, seat: int) -> Line:
        """The best Contract, cards and flowers, as the first round would find them."""
        lines = [Line((), table)]
        while lines[0].table.estates[seat].steps:
            longer = [
                Line(line.moves + option, drafted, self._opening(drafted, seat))
                for line in lines
                for option in options(line.table, line.table.estates[seat])
                for drafted in [after(line.table, seat, option)]
            ]
            distinct = {round(line.value, 6): line for line in longer}
            lines = [distinct[value] for value in sorted(distinct, reverse=True)[: self.width]]
        return lines[0]

    def _opening(self, table: Table, seat: int) -> float:
        table = after(table, seat, ())
        setup.reveal_draft(table, table.estates[seat])
        table.phase, table.round, table.cycle = Phase.ROWS, 1, 1
        return Appraiser(self.evaluation, table, seat).value(table)

    def _character(self, table: Table, seat: int, rng: Random) -> Move:
        def worth(pick: Sequence[Move]) -> float:
            picked = after(table, seat, pick)
            estate = picked.estates[seat]
            estate.draft = Draft(tuple(table.box.values.starter_contracts)[:1])
            estate.steps = setup.DRAFT_STEPS
            hasty = Player(self.evaluation, width=1)
            return hasty._draft(picked, seat).value + CHARACTER_WHIM * rng.random()

        return max(options(table, table.estates[seat]), key=worth)[0]


def up_to_barrier(table: Table, seat: int, moves: Sequence[Move]) -> list[Move]:
    """The moves up to the first that reveals a card. The rest rely on the sample's luck."""
    barriers = table.barriers
    for made, move in enumerate(moves):
        table = after(table, seat, [move])
        if table.barriers > barriers:
            return list(moves[: made + 1])
    return list(moves)
