"""Final scoring."""

from engine import Result
from engine.results import places_by
from games.rosalie.counts import banded, fragrance_sets
from games.rosalie.garden import SITES
from games.rosalie.rules.gains import CATEGORIES
from games.rosalie.table import Estate, Table
from games.rosalie.terms import JOB_FAIR, UNIQUE_FEATURES

FRAGRANCE_VP = {1: 5, 2: 10, 3: 35}
AWARD_TRACK_VP = 8
FULL_STAFF_VP = 5
WITHERED_VP = -7
DEBT_VP = -15
INTEREST_VP = -3
COINS_PER_VP = 10


def breakdown(table: Table, estate: Estate) -> dict[str, int]:
    """The seat's score by category, were the game to end now."""
    points = dict.fromkeys(CATEGORIES, 0) | estate.earned
    points["abilities"] += sum([ability.final_vp(estate) for ability in estate.abilities])
    points["features"] += feature_vp(estate)
    points["contracts"] += sum([contract.vp for contract in estate.contracts[-1]])
    points["fragrances"] += banded(fragrance_sets(estate), FRAGRANCE_VP)
    points["awards"] += AWARD_TRACK_VP * (estate.award == table.box.values.award.end)
    points["gardeners"] += FULL_STAFF_VP * (estate.hired == JOB_FAIR)
    points["withered"] += WITHERED_VP * len(estate.withered)
    points["debt"] += DEBT_VP * estate.debt + INTEREST_VP * estate.interest
    points["leftovers"] += (estate.coins + sum(estate.stock.values())) // COINS_PER_VP
    return points


def feature_vp(estate: Estate) -> int:
    return sum(
        flower.vp
        for site, feature in zip(SITES, estate.features, strict=False)
        if site.special and feature in UNIQUE_FEATURES
        for plot in site.plots
        if (flower := estate.garden[plot])
    )


def final_result(table: Table) -> Result:
    estates = table.estates
    breakdowns = tuple(breakdown(table, estate) for estate in estates)
    scores = tuple(sum(points.values()) for points in breakdowns)
    return Result(
        scores=scores,
        places=places_by([(scores[e.seat], -table.order.index(e.seat)) for e in estates]),
        breakdown=breakdowns,
        characters=tuple(estate.character for estate in estates),
        traits=tuple(tuple(card.id for card in estate.cards) for estate in estates),
        positions=tuple((estate.seat - table.start_player) % len(estates) for estate in estates),
        progress=tuple(estate.progress for estate in estates),
    )
