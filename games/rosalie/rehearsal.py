"""The position in which a waiting seat plans ahead. A plan reaches to the end of the round."""

from games.rosalie import secrecy
from games.rosalie.rules import actions, rounds
from games.rosalie.table import Deck, Table
from games.rosalie.terms import Phase

FOLLOWED_BY_A_DECISION = (Phase.ROWS, Phase.ACTIONS, Phase.CARE, Phase.SHOW)


def can_plan(table: Table, seat: int) -> bool:
    return table.phase in FOLLOWED_BY_A_DECISION and seat not in rounds.waited_for(table)


def next_decision(original: Table, seat: int) -> Table:
    """Skip the rivals' decisions. The decks are emptied, so that no move can show a card."""
    table = secrecy.sample(original, seat, 0)
    table.decks = dict.fromkeys(table.decks, Deck(()))
    rivals = [estate for estate in table.estates if estate.seat != seat]
    if table.phase is Phase.ROWS:
        for rival in rivals:
            rival.row = ""
        actions.place_token(table, seat, table.estates[seat].row)
        table.phase, table.queue = Phase.ACTIONS, (seat,)
    while seat not in rounds.waited_for(table):
        for rival in rivals:
            rival.steps = rival.drawn = ()
        rounds.proceed(table)
    return table
