"""Lines of play from any step. The bots' own searches begin only where a bot stops to think."""

from collections.abc import Iterable

from msgspec.structs import replace

from bots.barring import NOTHING
from bots.rosalie import draft
from bots.rosalie.round_end import best_answer
from bots.rosalie.search import NO_CARDS, Line, Search, after
from bots.rosalie.turns import best_turns
from bots.rosalie.value import RosalieValue
from bots.search import by_value
from engine import Move
from games.rosalie.rules.actions import ACTION_STEP, place_token
from games.rosalie.rules.gains import activate
from games.rosalie.rules.skill_choice import CLAIM
from games.rosalie.rules.steps import settle
from games.rosalie.skills import SKILLS
from games.rosalie.table import Table
from games.rosalie.terms import Phase


def tried(table: Table, seat: int, moves: Iterable[Move]) -> Table:
    """The table after the seat's moves. No card is drawn, and its rivals stand still."""
    table = replace(table, decks=dict.fromkeys(table.decks, NO_CARDS))
    for move in moves:
        if move.kind != "row":
            table = at_action(table, seat)
        table = after(table, seat, [move])
        estate = table.estates[seat]
        if estate.steps and estate.steps[-1].kind == CLAIM:
            activate(table, estate, SKILLS[estate.pop().what])
            settle(table, estate)
    return table


def at_action(table: Table, seat: int) -> Table:
    """The table with the seat's action at hand, if it has chosen a row and is waiting."""
    if table.phase is not Phase.ROWS or table.estates[seat].steps:
        return table
    table = after(table, seat, ())
    table.phase, table.queue = Phase.ACTIONS, ()
    table.estates[seat].steps = (ACTION_STEP,)
    place_token(table, seat, table.estates[seat].row)
    return table


def finishes(value: RosalieValue, table: Table, seat: int, width: int, count: int) -> list[Line]:
    """Up to `count` ways through all the seat's steps, best first. None draws a card."""
    steps = table.estates[seat].steps
    if not steps:
        return [Line((), table)]
    if table.phase is Phase.CHARACTERS:
        return sorted(draft.characters(value, table, seat, NOTHING), key=by_value, reverse=True)
    if table.phase is Phase.SETUP:
        return [draft.best_draft(value, table, seat, NOTHING, width)]
    search = Search(value, table, seat, NOTHING)
    if table.phase in (Phase.ROWS, Phase.ACTIONS) and ACTION_STEP not in steps[:-1]:
        return best_turns(search, width, count)
    starts = [best_answer(search, width)]
    if count > 1:
        others = search.ranked(search.answers(search.root))
        starts += [line for line in others if line.moves[0] is not starts[0].moves[0]][:1]
    lines = []
    for start in starts:
        rest = finishes(value, start.table, seat, width, count=1)[0]
        lines.append(Line(start.moves + rest.moves, rest.table))
    return lines
