"""What each viewer may know. Only hands, the order of the deck and the seed are secret."""

from collections import Counter

from engine import JSON
from engine.chance import derive_seed, shuffled
from games.pollinators.cards import Cards, minus, plus
from games.pollinators.combos import missing, nearest
from games.pollinators.garden import Garden
from games.pollinators.printed import SPECIES
from games.pollinators.table import Step, Table


def view(table: Table, seat: int | None) -> JSON:
    return {
        "round": table.round,
        "cycle": table.cycle,
        "time": table.time,
        "start": table.start,
        "active": None if table.step is Step.OVER else table.active,
        "step": table.step.value,
        "points_left": table.points_left,
        "deck": len(table.deck),
        "discard": list(table.discard),
        "centre": {species: table.centre.count(species) for species in SPECIES},
        "hand": None if seat is None else list(table.gardens[seat].hand),
        "gardens": [_garden_view(table.cards, garden) for garden in table.gardens],
    }


def _garden_view(cards: Cards, garden: Garden) -> JSON:
    growing = garden.colours(cards)
    combos = {species: nearest(cards, species, growing) for species in SPECIES}
    return {
        "hand_size": len(garden.hand),
        "shown": list(garden.shown),
        "annuals": list(garden.annuals),
        "perennials": list(garden.perennials),
        "pollinators": list(garden.pollinators),
        "extra_points": garden.extra_points,
        "sprayed": garden.sprayed,
        "colours": growing,
        "near": {
            species: {
                "combo": [colour for colour, count in combo for _ in range(count)],
                "missing": missing(combo, growing),
            }
            for species, combo in combos.items()
        },
        "score": garden.score(cards),
        "breakdown": garden.breakdown(cards),
    }


def redraw(table: Table, seat: int | None, seed: int) -> None:
    """Deal afresh all the cards whose place the viewer cannot know."""
    rivals = [garden for other, garden in enumerate(table.gardens) if other != seat]
    unseen = list(table.deck)
    for garden in rivals:
        unseen += minus(garden.hand, *garden.shown)
    # The deck can only hold cards that were shuffled into it.
    recycled = Counter(table.recycled)
    deck: list[str] = []
    held: list[str] = []
    for card in shuffled(sorted(unseen), seed, "unseen"):
        if recycled[card] and len(deck) < len(table.deck):
            recycled[card] -= 1
            deck.append(card)
        else:
            held.append(card)
    table.deck = tuple(shuffled(deck, seed, "deck"))
    held = shuffled(held, seed, "hands")
    for garden in rivals:
        hidden = len(garden.hand) - len(garden.shown)
        garden.hand = plus(garden.shown, *(held.pop() for _ in range(hidden)))
    table.seed = derive_seed(seed, "sample")
