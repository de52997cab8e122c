"""What can be counted in an estate, for events, milestones, skills and scoring."""

from collections.abc import Callable
from typing import NamedTuple

from games.rosalie.table import Estate
from games.rosalie.terms import FLAGS, FRAGRANCES


class Item(NamedTuple):
    label: str
    count_in: Callable[[Estate], int]


def _flag(flag: str) -> Item:
    return Item(
        f"flowers from {flag.title()}",
        lambda estate: [flower.flag for flower in estate.garden if flower].count(flag),
    )


ITEMS = {
    "flowers": Item("planted flowers", lambda estate: len(estate.flowers)),
    "hybrids": Item("planted Hybrids", lambda estate: sum(f.hybrid for f in estate.flowers)),
    "colours": Item("flower colours", lambda estate: len({f.colour for f in estate.flowers})),
    "features": Item("Garden Features", lambda estate: len(estate.built)),
    "robots": Item("Robots", lambda estate: estate.robots),
    "hired": Item("hired Gardeners", lambda estate: estate.hired),
    "greenhouses": Item("Greenhouses", lambda estate: len(estate.greenhouses)),
    "charm": Item("Charm", lambda estate: estate.charm),
    "awards": Item("Awards", lambda estate: estate.award),
    **{flag: _flag(flag) for flag in FLAGS},
}


def fragrance_sets(estate: Estate) -> int:
    """Sets of all four fragrances, with wild ones put to the best use."""
    planted = [flower.fragrance for flower in estate.flowers]
    counts = [planted.count(fragrance) for fragrance in FRAGRANCES]
    for ability in estate.abilities:
        for _ in range(ability.wild_fragrances):
            counts[counts.index(min(counts))] += 1
    return min(counts)


def banded(value: int, bands: dict[int, int]) -> int:
    """The reward of the highest threshold that a value reaches, or 0."""
    return max((reward for least, reward in bands.items() if value >= least), default=0)
