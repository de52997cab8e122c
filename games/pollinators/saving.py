"""A position as JSON data, and back."""

import json

import msgspec

from engine import JSON
from engine.chance import SEED_BYTES
from games.pollinators.cards import Cards, Pile
from games.pollinators.garden import Garden
from games.pollinators.printed import COPIES_OF_SPECIES, SPECIES
from games.pollinators.table import Step, Table

NAME = "pollinators"
FORMAT = 1


class Saved(msgspec.Struct):
    """The fields of a `Table` that are stored as they are."""

    round: int
    turn: int
    barriers: int
    shuffles: int
    deck: tuple[str, ...]
    discard: Pile
    recycled: Pile
    centre: Pile
    gardens: list[Garden]
    start: int
    step: Step
    points_left: int
    progress: tuple[tuple[int, ...], ...]


def dump(table: Table) -> JSON:
    saved = Saved(*(getattr(table, field) for field in Saved.__struct_fields__))
    return {
        "game": NAME,
        "format": FORMAT,
        "edition": table.cards.edition.id,
        # As text, since many JSON readers round large numbers.
        "seed": table.seed.to_bytes(SEED_BYTES, "big").hex(),
        **json.loads(msgspec.json.encode(saved)),
    }


def restore(table: Table, data: JSON, cards: Cards) -> None:
    """Fill a blank table from a dump, or raise ValueError."""
    saved = msgspec.convert(data, Saved)
    for field in Saved.__struct_fields__:
        setattr(table, field, getattr(saved, field))
    table.cards, table.seed, table.log = cards, int(data["seed"], 16), None
    table.seats = len(saved.gardens)
    pieces = [*saved.deck, *saved.discard, *saved.centre]
    for garden in saved.gardens:
        pieces += garden.hand + garden.flowers + garden.pollinators
    if sorted(pieces) != sorted(cards.deck + SPECIES * COPIES_OF_SPECIES):
        raise ValueError("its cards are not those of its edition")
