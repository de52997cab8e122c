"""Rules of thumb for what an estate wants, in rough VP."""

from games.rosalie.box import Contract, Flower
from games.rosalie.garden import MAX_COLUMNS, SITES, Site
from games.rosalie.rules import actions, care, cultivate
from games.rosalie.rules.care_advice import care_available
from games.rosalie.rules.contracts import FINISHED
from games.rosalie.rules.reach import within_reach
from games.rosalie.table import Estate, Table
from games.rosalie.terms import (
    AUTOMATE,
    CONTRACT,
    CULTIVATE,
    DEVELOP,
    FEATURES,
    HIRE,
    LAST_ROUND,
    PRESENT,
    UNIQUE_FEATURES,
    WAND,
    WATERMILL,
    Bonus,
)

COIN = 0.9
GOODS = {"vp": 1.0, "coins": COIN, WAND: 2.5, "charm": 1.0, "automation": 3.0, "basic_flower": 2.0}
BASICS_WANTED = 6


def worth(bonus: Bonus) -> float:
    return sum(GOODS.get(what, 0.5) * count for what, count in bonus.items())


def free_plots(estate: Estate) -> int:
    return estate.garden.count(None) - sum(map(len, estate.seedlings))


def spare_care(table: Table, estate: Estate) -> int:
    """The care that this round would leave over."""
    return care_available(table, estate) - sum(care.care_costs(estate))


def can_spare(table: Table, estate: Estate, gardeners: int) -> bool:
    their_care = gardeners * care.gardener_care(estate)
    return estate.gardeners >= gardeners and spare_care(table, estate) >= their_care


def flower_worth(table: Table, estate: Estate, flower: Flower) -> float:
    tier = flower.tier[table.autumn]
    blooms = (LAST_ROUND + 1 - table.round - tier) * (1 if flower.two_season else 0.6)
    if free_plots(estate) < 1 or blooms <= 0:
        return -10
    basics = [f for f in (*estate.flowers, *sum(estate.seedlings, ())) if not f.hybrid]
    if flower.hybrid:
        tile = 3.2
    else:
        new_colour = all(flower.colour != basic.colour for basic in basics)
        tile = (2.8 + 0.5 * new_colour) if len(basics) < BASICS_WANTED else 0.8
    upkeep = 0.7 * flower.care * (LAST_ROUND + 1 - table.round)
    price = COIN * cultivate.price(table, estate, flower)
    alike = sum(flower.fragrance == other.fragrance for other in estate.flowers)
    extras = worth(flower.bonus) + 2 * flower.charm + 0.7 * flower.vp - 4 * alike
    return tile * blooms + extras - upkeep - price


def best_flower(table: Table, estate: Estate, care_left: int) -> tuple[float, Flower | None]:
    """The best flower that could be bought, if need be after harvests and swaps, and kept alive."""
    offers = [
        (flower_worth(table, estate, flower), flower)
        for row in table.market
        for flower in row
        if (flower.tier[table.autumn] or flower.care <= care_left)
        and (not flower.hybrid or (estate.stock[WAND] and within_reach(estate, flower.parents)))
    ]
    return max(offers, key=lambda offer: offer[0], default=(0, None))


def contract_worth(table: Table, estate: Estate, contract: Contract) -> float:
    grown = [flower.colour for flower in estate.flowers]
    colours = [colour for colour, count in contract.needs for _ in range(count)]
    effort = sum(1 if c in grown else 2.5 for c in colours) + contract.wilds
    tiles = effort * len(contract.ribbons)
    if tiles > 4 * (LAST_ROUND + 1 - table.round):
        return 0
    return (sum(map(worth, contract.ribbons)) + contract.vp + 4) / tiles * 3.5


def building_worth(table: Table, estate: Estate, feature: str, site: Site) -> float:
    """A unique feature scores its neighbours and unlocks a card. Mills keep out of its way."""
    flowers = [estate.garden[plot] for plot in site.plots]
    scores = sum(flower.vp if flower else 2 for flower in flowers) * site.special
    if feature in UNIQUE_FEATURES:
        return scores + 4 * (LAST_ROUND - table.round)
    rounds = LAST_ROUND + 1 - table.round
    mill = 3 + rounds * (4 + 2 * estate.built.count(WATERMILL))
    return mill * (feature == WATERMILL) - scores / 2


def action_worth(table: Table, estate: Estate, row: str, repeat: bool = False) -> float:
    """Nothing, if the action cannot be taken or its Gardener is needed for care."""
    if row == PRESENT or actions.hindrance(table, estate, row, repeat):
        return 0
    cost = actions.cost(table, estate, row, repeat)
    spare = spare_care(table, estate)
    left = spare - cost.gardeners * care.gardener_care(estate) * (row != HIRE)
    if left < 0 and row != HIRE:
        return 0
    return _gain(table, estate, row, left) - COIN * cost.coins


def _gain(table: Table, estate: Estate, row: str, care_left: int) -> float:
    rounds = LAST_ROUND - table.round
    if row == CULTIVATE:
        return best_flower(table, estate, care_left)[0]
    if row == DEVELOP:
        cramped = free_plots(estate) < 1 and estate.columns < MAX_COLUMNS
        return 4.4 * rounds * cramped
    if row == HIRE:
        return rounds * (0.7, 0.6, 0.4, 0)[estate.hired] + 6 * (care_left < 0)
    if row == AUTOMATE:
        return 0.4 * rounds * (estate.small_track == 0)
    if row == CONTRACT:
        if sum(map(len, estate.contracts[:FINISHED])) >= 2:
            return 0
        return max(contract_worth(table, estate, contract) for contract in table.display)
    empty = [site for site, built in zip(SITES, estate.features, strict=False) if not built]
    left = [feature for feature, copies in FEATURES.items() if estate.built.count(feature) < copies]
    return max(building_worth(table, estate, feature, site) for feature in left for site in empty)
