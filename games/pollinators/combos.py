"""Which flowers attract which pollinator."""

from collections.abc import Mapping
from itertools import chain, combinations, product

from games.pollinators.cards import Cards, Needs, Pile
from games.pollinators.garden import Garden
from games.pollinators.printed import Colour


def missing(combo: Needs, growing: Mapping[Colour, int]) -> list[Colour]:
    """The flowers that a garden still lacks for a combo."""
    return [colour for colour, count in combo for _ in range(count - growing[colour])]


def nearest(cards: Cards, species: str, growing: Mapping[Colour, int]) -> Needs:
    """The species' combo that a garden is closest to."""
    return min(cards.combos[species], key=lambda combo: len(missing(combo, growing)))


def payments(
    cards: Cards, garden: Garden, species: str, growing: Mapping[Colour, int]
) -> list[Pile]:
    """Each set of annuals that could be spent on the species, cheapest first.

    Perennials fill the combo's other places. They stay, so it is no matter which of them do.
    """
    found: set[Pile] = set()
    for combo in cards.combos[species]:
        for colour, count in combo:
            if growing[colour] < count:
                break
        else:
            ways = [_ways(cards, garden, colour, count, growing[colour]) for colour, count in combo]
            found.update(tuple(sorted(chain(*parts))) for parts in product(*ways))
    return sorted(found, key=lambda spent: (cards.total(spent), len(spent), spent)) if found else []


def _ways(cards: Cards, garden: Garden, colour: Colour, count: int, growing: int) -> set[Pile]:
    annuals = [flower for flower in garden.annuals if cards.colour[flower] == colour]
    fewest = max(0, count - (growing - len(annuals)))
    return {spent for size in range(fewest, count + 1) for spent in combinations(annuals, size)}
