"""The course of a game as a bot imagines it: rivals take up rows, tend their gardens and sell."""

from random import Random

from bots.rosalie.options import options
from bots.rosalie.search import Line, after
from games.rosalie.rules import actions, decks, rounds
from games.rosalie.rules.care_phase import AS_SUGGESTED, CARE_STEP
from games.rosalie.rules.steps import play
from games.rosalie.table import Deck, Estate, Table
from games.rosalie.terms import Phase


def moved_on(table: Table, seat: int) -> Table:
    """A copy, at the seat's next decision or the end of the game."""
    table = table.copy()
    while table.phase is not Phase.OVER and seat not in rounds.waited_for(table):
        for estate in table.estates:
            if estate.seat != seat and estate.steps:
                _stand_in(table, estate)
        rounds.proceed(table)
    return table


def turn_taken(line: Line, before: Table, seat: int) -> Table:
    """The table at the seat's next decision after a line, which may have begun at the row."""
    if before.phase is not Phase.ROWS:
        return moved_on(line.table, seat)
    table = after(before, seat, line.moves[:1])
    table.decks = line.table.decks
    return moved_on(after(moved_on(table, seat), seat, line.moves[1:]), seat)


def restocked(table: Table, cards: dict[str, Deck]) -> Table:
    """A table that a search has left without decks, with these and a full Market."""
    table = table.copy()
    table.decks = cards
    decks.refill_market(table)
    decks.refill_display(table)
    return table


def _stand_in(table: Table, estate: Estate) -> None:
    """Play a rival's stretch in the simplest way."""
    if table.phase is Phase.ROWS:
        rows = actions.open_rows(table.boards[estate.seat])[:-1]
        estate.row = Random(f"{table.seed} {table.round} {table.cycle}").choice(rows)
    elif estate.steps[-1] == CARE_STEP:
        play(table, estate, AS_SUGGESTED)
    elif estate.steps[-1].kind == "show":
        for move in options(table, estate)[0]:
            play(table, estate, move)
    estate.steps = ()
