"""The bot that plays the best turn it can find: which search answers which decision."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from bots.barring import NOTHING, Barred
from bots.rosalie import draft
from bots.rosalie.extra_draw import with_extra_draw
from bots.rosalie.features.observer import Observer
from bots.rosalie.round_end import checked_answer
from bots.rosalie.search import Line, Search, after
from bots.rosalie.turns import best_turns
from bots.rosalie.value import RosalieValue
from bots.search import by_value
from engine import Move
from games.rosalie.characters import CHARACTERS
from games.rosalie.rules.actions import open_rows
from games.rosalie.state import RosalieState
from games.rosalie.table import Table
from games.rosalie.terms import PRESENT, Phase

CHARACTER_WHIM = 25.0
"""In VP. Without it a bot would always be the same character."""


@dataclass(frozen=True)
class Player:
    value: RosalieValue
    width: int
    """How many lines each of its searches keeps."""
    rows: int
    """How many of the open rows it weighs, besides Present. It picks them at random."""
    whim: float
    """The most VP by which it overrates an Ability Card in a game, so that its drafts vary."""
    overlooks: tuple[str, ...] = field(default=(), kw_only=True)
    """The kinds of move that it never thinks of."""

    def __call__(
        self, state: RosalieState, seat: int, rng: Random, barred: Barred = NOTHING
    ) -> list[Move]:
        if seat not in state.to_act():
            return []
        barred = Barred([*barred.patterns, *self.overlooks])
        return up_to_barrier(state.table, seat, self.moves(state.table, seat, rng, barred))

    def moves(self, table: Table, seat: int, rng: Random, barred: Barred) -> Sequence[Move]:
        if table.phase is Phase.CHARACTERS:
            picks = draft.characters(self.value, table, seat, barred)
            return max(picks, key=lambda pick: pick.value + CHARACTER_WHIM * rng.random()).moves
        if table.phase is Phase.SETUP:
            cards = CHARACTERS[table.estates[seat].character].cards
            whims = {card.id: self.whim * rng.random() for card in cards}
            return draft.best_draft(self.value, table, seat, barred, self.width, whims).moves
        if table.phase is Phase.ROWS:
            return self.turn(table, seat, rng, barred).moves[:1]
        if table.phase is Phase.ACTIONS:
            moves = self.turn(table, seat, rng, barred).moves
            return with_extra_draw(self.value, table, seat, barred, moves)
        return checked_answer(Search(self.value, table, seat, barred), self.width).moves

    def turn(self, table: Table, seat: int, rng: Random, barred: Barred) -> Line:
        has_rivals = len(table.estates) > 1  # Then the second best turn may harm them more.
        lines = self.turns(table, seat, rng, barred, max(self.width, 1 + has_rivals))
        return max(self.against_rivals(lines, seat), key=by_value)

    def turns(self, table: Table, seat: int, rng: Random, barred: Barred, count: int) -> list[Line]:
        rows = [row for row in open_rows(table.boards[seat]) if row != PRESENT]
        if len(rows) > self.rows:
            rows = rng.sample(rows, self.rows)
        rows += [PRESENT] * (PRESENT not in table.boards[seat])
        return best_turns(Search(self.value, table, seat, barred), self.width, count, rows)

    def against_rivals(self, lines: Sequence[Line], seat: int) -> Sequence[Line]:
        """The lines, each valued by the seat's lead over the mean of its rivals.

        So a turn gains by taking a card, a buyer or a place in turn order that a rival wants, and
        loses by the fee that it pays to one.
        """
        rivals = [estate.seat for estate in lines[0].table.estates if estate.seat != seat]
        if not rivals or len(lines) == 1:
            return lines
        leads = []
        for line in lines:
            seen = [Observer(line.table, rival).observe(line.table) for rival in rivals]
            features, banked = zip(*seen, strict=True)
            theirs = fmean(banked) + fmean(self.value.to_come(features))
            leads.append(Line(line.moves, line.table, line.value - theirs, is_valued=True))
        return leads


def up_to_barrier(table: Table, seat: int, moves: Sequence[Move]) -> list[Move]:
    """The moves up to the first that reveals a card. After it, the bot should think again."""
    barriers = table.barriers
    for made, move in enumerate(moves, 1):
        table = after(table, seat, [move])
        if table.barriers > barriers:
            return list(moves[:made])
    return list(moves)
