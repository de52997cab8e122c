"""A garden's flowers: the tiles that they will grow, their fragrances, and what they score."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple, TypeAlias

from bots.rosalie.features.edition import fragrance_rarity
from bots.rosalie.layout import Features, views
from bots.value import packed
from games.rosalie.box import Box, Flower
from games.rosalie.garden import HEIGHT, SITES
from games.rosalie.rules.scoring import FRAGRANCE_VP
from games.rosalie.terms import (
    BASICS,
    COLOURS,
    FRAGRANCES,
    LAST_ROUND,
    UNIQUE_FEATURES,
    WATERMILL,
    WINDMILL,
)

Garden: TypeAlias = tuple[Flower | None, ...]
Tiles: TypeAlias = tuple[int, ...]
"""A number for each colour, in the order of `COLOURS`."""

COLOUR_NUMBERS = {colour: number for number, colour in enumerate(COLOURS)}
FIRST_HYBRID = len(BASICS)
SPECIAL_SITES = [site.plots for site in SITES if site.special]
BEST_VIEWS = {1: (2, 1, 1), 2: (4, 2, 2, 2, 1, 1), 3: (4, 2, 2, 2, 2, 1, 1, 1, 1)}
"""By columns: how often each flower would score, best first, beside four well-placed features."""


class Crop(NamedTuple):
    planted: Tiles
    bloom: Tiles
    """This round's tiles."""
    later: Tiles
    """Those of all later rounds, the seedlings' included."""
    scents: tuple[int, ...]
    """The planted flowers of each fragrance."""
    seedling_charm: int
    features: dict[str, float]
    packed: bytes


@lru_cache(maxsize=512)
def crop_of(
    garden: Garden, seedlings: tuple[tuple[Flower, ...], ...], lit: tuple[int, ...], round: int
) -> Crop:
    """`lit` holds the columns that have a Greenhouse."""
    planted, bloom, later, scents = [0] * 7, [0] * 7, [0] * 7, [0] * 4
    rounds, spring = LAST_ROUND - round, round % 2
    springs = (rounds + 1) // 2
    care = hardy_basics = hardy_hybrids = 0
    costs = set()
    for plot, flower in enumerate(garden):
        if flower:
            colour = COLOUR_NUMBERS[flower.colour]
            planted[colour] += 1
            scents[flower.fragrance - 1] += 1
            care += flower.care
            costs.add(flower.care)
            if flower.two_season or plot // HEIGHT in lit:
                bloom[colour] += 1
                later[colour] += rounds
                hardy_hybrids += flower.hybrid
                hardy_basics += not flower.hybrid
            else:
                bloom[colour] += spring
                later[colour] += springs
    seedling_care = seedling_charm = seedling_vp = 0
    for wait, slot in enumerate(seedlings):
        for flower in slot:
            left = max(0, rounds - wait)
            later[COLOUR_NUMBERS[flower.colour]] += left if flower.two_season else (left + 1) // 2
            seedling_care += flower.care
            seedling_charm += flower.charm
            seedling_vp += flower.vp + flower.bonus.get("vp", 0)
    first, second = map(len, seedlings)
    empty, hybrids = garden.count(None), sorted(planted[FIRST_HYBRID:])
    features: dict[str, float] = {
        "columns": len(garden) // HEIGHT,
        "empty plots": empty,
        "plots to spare, up to one": min(1, max(0, empty - first - second)),
        "plots to spare, up to two": min(2, max(0, empty - first - second)),
        "seedlings without a plot": max(0, first - empty),
        "later seedlings without a plot": max(0, first + second - empty),
        "seedlings": first,
        "young seedlings": second,
        "seedlings' care": seedling_care,
        "seedlings' Charm": seedling_charm,
        "seedlings' VP": seedling_vp,
        "Basics": sum(planted[:FIRST_HYBRID]),
        "Basic colours": FIRST_HYBRID - planted[:FIRST_HYBRID].count(0),
        "Hybrids": sum(hybrids),
        "Hybrids of the commonest colour": hybrids[2],
        "Hybrids of the rarest colour": hybrids[0],
        "Basics that bloom in Autumn": hardy_basics,
        "Hybrids that bloom in Autumn": hardy_hybrids,
        "later Basic tiles": sum(later[:FIRST_HYBRID]),
        "later Hybrid tiles": sum(later[FIRST_HYBRID:]),
        "Greenhouses": len(lit),
        "printed care": care,
        "different care costs": len(costs),
        "five care costs": len(costs) >= 5,
    }
    tiles = tuple(planted), tuple(bloom), tuple(later)
    return Crop(*tiles, tuple(scents), seedling_charm, features, packed(features))


class Scents(NamedTuple):
    vp: int
    wanted: tuple[int, ...]
    """For each fragrance, 1 if the next set lacks it."""
    features: dict[str, float]
    packed: bytes


@lru_cache(maxsize=2048)
def scents_of(box: Box, planted: tuple[int, ...], coming: tuple[int, ...], wilds: int) -> Scents:
    """`coming` lists the seedlings' fragrances."""
    counts = [count + coming.count(each) for each, count in zip(FRAGRANCES, planted, strict=True)]
    rarity = fragrance_rarity(box)
    features: dict[str, float] = {}
    sets = 0
    for wanted in FRAGRANCE_VP:
        sets += sum([wanted - count for count in planted if count < wanted]) <= wilds
        gaps = [rare for rare, n in zip(rarity, counts, strict=True) for _ in range(wanted - n)]
        gaps = sorted(gaps, reverse=True)[wilds:]
        features[f"{wanted} sets"] = sets == wanted
        features[f"{wanted} sets lack"] = len(gaps)
        features[f"{wanted} sets lack, by rarity"] = sum(gaps)
        features[f"{wanted} sets are near"] = 3 / (1 + sum(gaps))
    features["flowers in no set"] = sum([count - 3 for count in counts if count > 3])
    lacking = tuple(count <= min(sets, 2) for count in counts)
    return Scents(FRAGRANCE_VP.get(sets, 0), lacking, features, packed(features))


class Scenery(NamedTuple):
    vp: int
    features: dict[str, float]
    packed: bytes


@lru_cache(maxsize=512)
def scenery_of(garden: Garden, built: Features) -> Scenery:
    """What the Garden Features score, and what they could."""
    points = [flower.vp if flower else 0 for flower in garden]
    seen, columns = views(built), len(garden) // HEIGHT
    vp = sum(map(mul, points, seen))
    sites = sorted([sum([points[p] for p in plots]) for plots in SPECIAL_SITES[: 2 * columns]])
    windmills, watermills, empty = built.count(WINDMILL), built.count(WATERMILL), built.count(None)
    uniques = len(built) - windmills - watermills - empty
    best_first = sorted(points, reverse=True)
    features: dict[str, float] = {
        "features' VP": vp,
        "VP at better sites": sum(sites[::-1][:uniques]) - vp,
        "VP with four features": sum(sites[-len(UNIQUE_FEATURES) :]) - vp,
        "VP with the flowers rearranged": sum(map(mul, best_first, BEST_VIEWS[min(3, columns)])),
        "flowers' VP": sum(points),
        "features beside empty plots": sum(
            [n for n, f in zip(seen, garden, strict=False) if not f]
        ),
        "unique features": uniques,
        "Windmills": windmills,
        "one Watermill": watermills >= 1,
        "two Watermills": watermills >= 2,
        "three Watermills": watermills >= 3,
        "empty sites": empty,
        "empty sites, up to two": min(2, empty),
    }
    return Scenery(vp, features, packed(features))
