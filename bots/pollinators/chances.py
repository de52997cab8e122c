"""How likely a garden is to complete each species' combo on its next turn.

These are rough figures. They are only inputs, which the network learns to weigh.
"""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple, TypeAlias

from games.pollinators.cards import Cards, Pile
from games.pollinators.printed import BUDGET, COLOURS, HAND_SIZE, SPECIES

CACHE_SIZE = 512
"""About one search's worth. Larger caches make garbage collection outlast a bot's time limit."""
FURTHEST = 3
"""A combo that lacks more flowers than this is out of one turn's reach."""

Counts: TypeAlias = tuple[int, ...]
"""Flowers of each colour, in the order of `COLOURS`."""
Gap: TypeAlias = list[tuple[int, int]]
"""The flowers that a combo lacks: each one's colour, and how many of that colour precede it."""


class Supply(NamedTuple):
    """What the deck offers of one colour, among the flowers that a turn's points can plant."""

    odds: tuple[float, ...]
    """Of finding one, by the number of unknown cards."""
    price: float


@lru_cache(CACHE_SIZE)
def colour_counts(cards: Cards, flowers: Pile) -> Counts:
    return tuple(map([cards.colour[flower] for flower in flowers].count, COLOURS))


@lru_cache(2 * CACHE_SIZE)
def gaps(cards: Cards, counts: Counts) -> list[list[Gap]]:
    """For each species, what its nearest combos lack, the nearest first."""
    nearest = []
    for combos in _places(cards):
        lacking = [
            [(c, nth - counts[c]) for c, nth in combo if nth >= counts[c]] for combo in combos
        ]
        if len(lacking) > 1:
            lacking.sort(key=len)
            longest = len(lacking[0]) and max(2, len(lacking[0]))
            lacking = [gap for gap in lacking if len(gap) <= longest]
        nearest.append(lacking)
    return nearest


@lru_cache(64)
def _places(cards: Cards) -> list[list[Gap]]:
    """Each species' combos, as what an empty garden lacks."""
    return [
        [
            [(COLOURS.index(colour), nth) for colour, count in combo for nth in range(count)]
            for combo in cards.combos[species]
        ]
        for species in SPECIES
    ]


def chances(cards: Cards, counts: Counts, hand: Pile, unknown: int, budget: int) -> list[float]:
    """By species, given the known cards of the hand and how many more it will hold."""
    prices, supplies = _prices(cards, hand), _supplies(cards)
    unknown = min(HAND_SIZE, unknown + hand.count("compost"))
    budget += hand.count("fertilizer") * cards.fertilizer_points + 2 * hand.count("restoration")
    found = []
    for combos in gaps(cards, counts):
        best = 0.0
        for gap in combos:
            if len(gap) > FURTHEST:
                break
            chance, cost, draws = 1.0, 0.0, unknown
            for colour, rank in gap:
                if rank < len(prices[colour]):
                    cost += prices[colour][rank]
                else:
                    odds, price = supplies[colour]
                    chance, cost, draws = chance * odds[draws], cost + price, draws * 2 // 3
            if cost > budget:
                chance /= 1 + 3 * (cost - budget) ** 2
            if chance > best:
                best = chance
        found.append(best)
    return found


@lru_cache(CACHE_SIZE)
def _prices(cards: Cards, hand: Pile) -> list[list[int]]:
    """By colour, the points of the hand's flowers, lowest first."""
    prices: list[list[int]] = [[] for _ in COLOURS]
    for flower in sorted(filter(cards.colour.__contains__, hand), key=cards.points.__getitem__):
        prices[COLOURS.index(cards.colour[flower])].append(cards.points[flower])
    return prices


@lru_cache(64)
def _supplies(cards: Cards) -> list[Supply]:
    supplies = []
    for colour in COLOURS:
        points = [cards.points[card] for card in cards.deck if cards.colour.get(card) == colour]
        cheap = [each for each in points if each <= BUDGET]
        miss = 1 - len(cheap) / len(cards.deck)
        odds = tuple(1 - miss**draws for draws in range(HAND_SIZE + 1))
        supplies.append(Supply(odds, fmean(cheap or points)))
    return supplies
