"""What a garden needs and yields, this round and in those to come."""

from operator import mul
from typing import NamedTuple

from bots.rosalie import layout
from games.rosalie.box import Flower
from games.rosalie.counts import banded
from games.rosalie.garden import HEIGHT
from games.rosalie.rules import care
from games.rosalie.rules.care_advice import all_robots_at_work
from games.rosalie.rules.scoring import FRAGRANCE_VP
from games.rosalie.table import Estate, Plan, Table
from games.rosalie.terms import (
    BASICS,
    BIG,
    COLOURS,
    ELECTRICITY,
    LAST_ROUND,
    POWER_NEEDED,
    SMALL,
    SMALL_ROBOTS_STRADDLE,
    UNIQUE_FEATURES,
    WATERMILL,
)

COLOUR_NUMBERS = {colour: number for number, colour in enumerate(COLOURS)}
FIRST_HYBRID = len(BASICS)


class Survey(NamedTuple):
    care_due: int
    """This round, after robots and skills."""
    gardener_care: int
    idle_robots: int
    electricity_used: int
    bloom: tuple[int, ...]
    """This round's tiles, by colour."""
    later_tiles: tuple[float, ...]
    """Those of all later rounds."""
    later_care: float
    """What Gardeners will have to give in each later round."""
    free_plots: int
    seedling_charm: int
    vp: float
    """From features and fragrances, were the game to end with this round."""
    features: dict[str, float]


def survey(table: Table, estate: Estate, ahead: float) -> Survey:
    """`ahead` falls from 1 to 0 over the last turns, in which to make use of things."""
    later = LAST_ROUND - table.round
    first, second = estate.seedlings
    seedlings = first + second if later else first
    planted = estate.flowers
    flowers = [*planted, *seedlings]
    free_plots = len(estate.garden) - len(flowers)

    robots, left = all_robots_at_work(table, estate)
    supply, free_care = care.electricity_supply(table, estate), care.free_care(estate)
    power = POWER_NEEDED * [size for size, _ in robots].count(BIG)
    bloom = [0] * len(COLOURS)
    blooming, dormant = planted, _dormant_by_greenhouse(estate)
    if table.autumn:
        lit = dormant[: (supply + estate.stock[ELECTRICITY] - power) // POWER_NEEDED]
        power += POWER_NEEDED * len(lit)
        blooming = care.blooming(table, estate, Plan(robots=robots, lit=tuple(lit)))
    for flower in blooming:
        bloom[COLOUR_NUMBERS[flower.colour]] += 1

    running = min(estate.big_robots, supply / POWER_NEEDED)
    unpowered = estate.big_robots - running
    big_care = 2 * min(3.2, care.robot_care(table, estate, BIG))
    small_care: float = estate.small_robots * care.robot_care(table, estate, SMALL)
    small_care *= 1.7 if estate.big_track >= SMALL_ROBOTS_STRADDLE else 1
    machines = small_care + big_care * (running + 0.6 * unpowered)
    total_care = sum(care.care_costs(estate)) + sum([flower.care for flower in seedlings])
    later_care = max(0.1 * total_care, total_care - machines) - free_care

    springs, autumns = (later + 1) // 2, later // 2
    warmth = 0.9 if supply >= POWER_NEEDED * (estate.big_robots + 1) else 0.6
    tiles = [0.0] * len(COLOURS)
    for plot, growing in enumerate(estate.garden):
        if growing:
            in_autumn = growing.two_season or warmth * (plot // HEIGHT in estate.greenhouses)
            tiles[COLOUR_NUMBERS[growing.colour]] += springs + autumns * in_autumn
    for flower in seedlings:
        missed = flower in second and (flower.two_season or table.autumn)
        tiles[COLOUR_NUMBERS[flower.colour]] += springs + autumns * flower.two_season - missed
    basic_tiles, hybrid_tiles = sum(tiles[:FIRST_HYBRID]), sum(tiles[FIRST_HYBRID:])
    hybrids = sum([flower.hybrid for flower in flowers])

    vp, scoring = _scoring(estate, flowers, seedlings, ahead)
    mills, sites = estate.features.count(WATERMILL), estate.features.count(None)
    features = {
        "later basic tiles": basic_tiles,
        "first later basic tiles": min(basic_tiles, 3 * later),
        "later hybrid tiles": hybrid_tiles,
        "later hybrid tiles, past three a round": max(0, hybrid_tiles - 3 * later),
        "later hybrid tiles, by rivals": hybrid_tiles * (len(table.estates) - 1),
        "basic colours": (FIRST_HYBRID - tiles[:FIRST_HYBRID].count(0)) * later,
        "hybrids": hybrids * ahead,
        "basics": (len(flowers) - hybrids) * ahead,
        "seedlings": len(seedlings),
        "seedling bonuses": sum([sum(flower.bonus.values()) for flower in seedlings]) * ahead,
        "a free plot": (free_plots > 0) * ahead,
        "free plots": max(0, min(3, free_plots)) * ahead,
        "seedlings without a plot": max(0, -free_plots) * (1 if estate.columns < 4 else 0.4),
        "columns": estate.columns * ahead,
        "columns, early": estate.columns * later,
        "free sites": min(2, sites) * ahead,
        "greenhouses": len(estate.greenhouses) * autumns,
        "care": total_care * later,
        "robots' care": machines * later,
        "robots": estate.robots * later,
        "small track": estate.small_track * later,
        "big track": estate.big_track * later,
        "unpowered robots": unpowered * later,
        "supply": min(supply, POWER_NEEDED * (estate.big_robots + len(dormant) + 1)) * later,
        "first watermill": (mills > 0) * later * _first_watermill(table, estate),
        "a skill one watermill away": (mills == 1) * ahead,
        "two watermills": (mills == 2) * later,
        **scoring,
    }
    return Survey(
        max(0, sum(left) - free_care),
        care.gardener_care(estate),
        estate.robots - len(robots),
        max(0, power - supply),
        tuple(bloom),
        tuple(tiles),
        later_care,
        free_plots,
        sum([flower.charm for flower in seedlings]),
        vp,
        features,
    )


def _dormant_by_greenhouse(estate: Estate) -> list[int]:
    """The columns whose Greenhouses are worth lighting, best first."""
    worth = {}
    for column in estate.greenhouses:
        beds = estate.garden[column * HEIGHT : (column + 1) * HEIGHT]
        if dormant := sum([1 + 2 * f.hybrid for f in beds if f and not f.two_season]):
            worth[column] = dormant
    return sorted(worth, key=worth.__getitem__, reverse=True)


def _scoring(
    estate: Estate, flowers: list[Flower], seedlings: tuple[Flower, ...], ahead: float
) -> tuple[float, dict[str, float]]:
    """The VP of features and fragrances, and the features that foretell more."""
    seen = layout.views(estate.features)
    worth = [flower.vp if flower else 0 for flower in estate.garden]
    vp = sum(map(mul, seen, worth))
    tidied = sum(map(mul, sorted(seen, reverse=True), sorted(worth, reverse=True)))
    waiting = sorted(
        [seen[p] for p, flower in enumerate(estate.garden) if not flower], reverse=True
    )
    vp_of_seedlings = sum(map(mul, waiting, sorted([f.vp for f in seedlings], reverse=True)))
    unbuilt = sum([feature not in estate.features for feature in UNIQUE_FEATURES])
    sites = [layout.site_worth(estate, s) for s, built in enumerate(estate.features) if not built]
    best_sites = sorted(sites, reverse=True)[:unbuilt]

    scents = [0, 0, 0, 0]
    for flower in flowers:
        scents[flower.fragrance - 1] += 1
    spoilt = sum([count - 3 for count in scents if count > 3])
    wild = sum([ability.wild_fragrances for ability in estate.abilities])
    for _ in range(wild):
        scents[scents.index(min(scents))] += 1
    towards_three = sum(scents) - spoilt
    return vp + vp_of_seedlings + banded(min(scents), FRAGRANCE_VP), {
        "gain from tidying": (tidied - vp) * ahead,
        "empty plots in view": sum(waiting[len(seedlings) :]) * ahead,
        "best site": sum(best_sites[:1]) * ahead,
        "other sites": sum(best_sites[1:]) * ahead,
        "unique features unbuilt": unbuilt * ahead,
        "flowers' VP": sum([flower.vp for flower in flowers]) * ahead,
        "flowers' VP, for unbuilt features": sum(map(mul, layout.LIKELY_VIEWS, worth))
        * unbuilt
        * ahead,
        "fragrances": (4 - scents.count(0)) * ahead,
        "towards two sets": sum([min(2, count) for count in scents]) * ahead,
        "near three sets": max(0, towards_three - 7) ** 2 * (towards_three < 12) * ahead,
        "fragrance sets": min(scents) * ahead,
        "fourth of a fragrance": max(0, spoilt - wild) * ahead,
    }


def _first_watermill(table: Table, estate: Estate) -> float:
    """The size of its bonus, where a Coin and a Resource together are 1."""
    bonus = table.box.values.mills.first_watermill[estate.character]
    return (2 * sum(bonus.values()) - bonus.get("coins", 0)) / 3
