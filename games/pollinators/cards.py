"""An edition's cards, arranged for quick look-up. A card is known by its id."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from engine import Edition
from games.pollinators.edition import Values
from games.pollinators.printed import ACTION_COUNTS, COLOURS, SPECIES, TIMES, Colour

Pile: TypeAlias = tuple[str, ...]
"""Cards in sorted order, so that equal piles compare equal and say nothing of when each came."""
Needs: TypeAlias = tuple[tuple[Colour, int], ...]
"""A combo, as how many flowers it takes of each colour."""


class Cards:
    def __init__(self, edition: Edition[Values]) -> None:
        values = edition.values
        flowers, pollinators = values.flowers, values.pollinators
        self.edition = edition
        self.deck = (
            *(flower.id for flower in flowers for _ in range(flower.count)),
            *Counter(ACTION_COUNTS).elements(),
        )
        self.colour = {flower.id: flower.colour for flower in flowers}
        self.perennials = frozenset(flower.id for flower in flowers if flower.life == "perennial")
        self.points = {flower.id: flower.points for flower in flowers}
        self.points |= {species: pollinators[species].points for species in SPECIES}
        self.names = {card: card.replace("-", " ").title() for card in (*SPECIES, *ACTION_COUNTS)}
        self.names |= {flower.id: flower.name for flower in flowers}
        self.names["restoration"] = "Ecological Restoration"
        self.awake = {
            time: tuple(species for species in SPECIES if time in pollinators[species].times)
            for time in TIMES
        }
        self.combos: dict[str, tuple[Needs, ...]] = {
            species: tuple(((colour, pollinator.alike),) for colour in COLOURS)
            if pollinator.alike
            else tuple(tuple(Counter(combo).items()) for combo in pollinator.combos)
            for species, pollinator in pollinators.items()
        }
        self.fertilizer_points = values.actions.fertilizer_points
        self.weather = {
            "heat-wave": values.actions.heat_wave_colours,
            "cold-front": values.actions.cold_front_colours,
        }

    def total(self, pile: Iterable[str]) -> int:
        return sum(map(self.points.__getitem__, pile))

    def is_annual(self, card: str) -> bool:
        return card in self.colour and card not in self.perennials


@lru_cache(maxsize=32)
def cards_of(edition: Edition[Values]) -> Cards:
    return Cards(edition)


def plus(pile: Pile, *cards: str) -> Pile:
    return tuple(sorted(pile + cards))


def minus(pile: Pile, *cards: str) -> Pile:
    for card in cards:
        index = pile.index(card)
        pile = pile[:index] + pile[index + 1 :]
    return pile


def distinct(pile: Iterable[str]) -> Iterable[str]:
    return dict.fromkeys(pile)
