"""Mio, the solo opponent, who takes rows and spoils prices."""

from engine import Event
from engine.chance import shuffled
from games.rosalie.rules.actions import open_rows, place_token
from games.rosalie.rules.flower_show import shift
from games.rosalie.rules.research import advance_marker
from games.rosalie.table import Mio, Table
from games.rosalie.terms import MIO

HURRIES_FROM = 4
SELLS_FROM = 5


def start_round(table: Table) -> None:
    deck = shuffled(table.box.values.solo_cards, int(table.seed, 16), "solo", table.round)
    table.mio = Mio(tuple(deck))
    advance_marker(table, MIO, 2 if table.round >= HURRIES_FROM else 1)


def take_row(table: Table, mio: Mio) -> None:
    card = mio.deck[-1]
    table.mio = Mio(mio.deck[:-1], (*mio.cards, card))
    wanted, rows = table.box.values.solo_cards[card].row, open_rows(table.boards[MIO])
    place_token(table, MIO, wanted if wanted in rows else rows[0])


def sell(table: Table, mio: Mio) -> None:
    """Her turn at the Flower Show. She comes round again unless her cards have run out."""
    for flipped in range(mio.flipped, len(mio.cards)):
        table.mio = Mio(mio.deck, mio.cards, flipped + 1)
        card = table.box.values.solo_cards[mio.cards[flipped]]
        if table.round in card.rounds:
            shift(table, card.chip, "left", "down")
            table.queue += (MIO,)
            if table.log is not None:
                table.log.append(Event(f"Mio sells to the {card.chip} buyer."))
            return
