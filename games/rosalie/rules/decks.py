"""The three decks, and the Market and Contract Display that are dealt from them."""

from collections.abc import Iterable

from engine.chance import shuffled
from games.rosalie.table import Deck, Table, replaced
from games.rosalie.terms import CONTRACT, DISPLAY_SIZE, MARKET_ROWS

CLEARED = 2


def cards_left(table: Table, name: str) -> int:
    """How many cards a deck can still give, counting a reshuffle."""
    deck = table.decks[name]
    return len(deck.cards) + len(deck.discards)


def draw(table: Table, name: str, count: int) -> list[str]:
    """Up to `count` cards, reshuffling the discards if need be. This is a barrier."""
    deck = table.decks[name]
    cards, discards, shuffles = deck.cards, deck.discards, deck.shuffles
    if len(cards) < count and discards:
        for estate in table.estates:
            estate.seen = tuple(card for card in estate.seen if card not in discards)
        cards = (*shuffled(discards, int(table.seed, 16), name, shuffles), *cards)
        discards, shuffles = (), shuffles + 1
    table.decks = {**table.decks, name: Deck(cards[:-count], discards, shuffles)}
    table.barriers += 1
    return list(reversed(cards[-count:]))


def put_under(table: Table, name: str, card: str) -> None:
    deck = table.decks[name]
    table.decks = {**table.decks, name: Deck((card, *deck.cards), deck.discards, deck.shuffles)}


def discard(table: Table, name: str, cards: Iterable[str]) -> None:
    deck = table.decks[name]
    table.decks = {**table.decks, name: Deck(deck.cards, (*deck.discards, *cards), deck.shuffles)}


def refill_market(table: Table) -> None:
    """New cards enter each row on the left. With no card to draw, the row stays short."""
    for index, row in enumerate(table.market):
        if len(row) < DISPLAY_SIZE:
            drawn = draw(table, MARKET_ROWS[index], DISPLAY_SIZE - len(row))
            new = [table.box.flowers[card] for card in reversed(drawn)]
            table.market = replaced(table.market, index, (*new, *row))


def refill_display(table: Table) -> None:
    drawn = draw(table, CONTRACT, DISPLAY_SIZE - len(table.display))
    table.display = (*[table.box.contracts[card] for card in reversed(drawn)], *table.display)


def renew(table: Table) -> None:
    """Clean Up: the two oldest cards of each row, and of the display, make way."""
    for name, row in zip(MARKET_ROWS, table.market, strict=True):
        discard(table, name, [flower.id for flower in row[-CLEARED:]])
    table.market = tuple(row[:-CLEARED] for row in table.market)
    refill_market(table)
    discard(table, CONTRACT, [contract.id for contract in table.display[-CLEARED:]])
    table.display = table.display[:-CLEARED]
    refill_display(table)
