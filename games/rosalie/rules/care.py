"""What care a garden needs, what a plan gives it, and which flowers then bloom."""

from games.rosalie.box import Flower
from games.rosalie.garden import HEIGHT, HORIZONTAL_PAIRS, VERTICAL_PAIRS
from games.rosalie.table import Estate, Plan, Robot, Table
from games.rosalie.terms import (
    BIG,
    BIG_ROBOTS_TURN,
    ELECTRICITY,
    GARDENER_CARE,
    POWER_NEEDED,
    SHOVEL,
    SMALL,
    SMALL_ROBOTS_STRADDLE,
    WINDMILL,
)


def care_costs(estate: Estate) -> list[int]:
    """The care that each plot needs."""
    costs = []
    for plot, flower in enumerate(estate.garden):
        cost = flower.care if flower else 0
        if cost:
            for ability in estate.abilities:
                cost = ability.care_cost(estate, plot, cost)
        costs.append(cost)
    return costs


def gardener_care(estate: Estate) -> int:
    return GARDENER_CARE + sum([ability.gardener_care for ability in estate.abilities])


def free_care(estate: Estate) -> int:
    return sum([ability.free_care for ability in estate.abilities])


def robot_care(table: Table, estate: Estate, size: str) -> int:
    """What one robot gives to each flower that it touches."""
    tracks = table.box.values.automation
    if size == BIG:
        return tracks.big_care[estate.big_track - 1] if estate.big_track else 0
    printed = 2 if estate.small_track == tracks.small_length else 1
    return printed + sum([ability.small_robot_care for ability in estate.abilities])


def robot_places(estate: Estate, size: str) -> list[Robot]:
    garden = estate.garden
    places: list[Robot] = []
    if size == SMALL:
        places += [(SMALL, (plot,)) for plot, flower in enumerate(garden) if flower]
        pairs = HORIZONTAL_PAIRS if estate.big_track >= SMALL_ROBOTS_STRADDLE else ()
    else:
        pairs = VERTICAL_PAIRS + (HORIZONTAL_PAIRS if estate.big_track >= BIG_ROBOTS_TURN else ())
    return places + [
        (size, (a, b)) for a, b in pairs if b < len(garden) and garden[a] and garden[b]
    ]


def robots_used(plan: Plan, size: str) -> int:
    return [robot[0] for robot in plan.robots].count(size)


def electricity_supply(table: Table, estate: Estate) -> int:
    windmills = table.box.values.mills.windmill_supply[: estate.features.count(WINDMILL)]
    return sum(windmills) + sum([ability.electricity_supply for ability in estate.abilities])


def power_needed(plan: Plan) -> int:
    return POWER_NEEDED * (robots_used(plan, BIG) + len(plan.lit))


def power_left(table: Table, estate: Estate, plan: Plan) -> int:
    return electricity_supply(table, estate) + estate.stock[ELECTRICITY] - power_needed(plan)


def left_by_robots(table: Table, estate: Estate, plan: Plan) -> list[int]:
    """The care that each plot still needs after the plan's robots."""
    costs = care_costs(estate)
    for size, plots in plan.robots:
        care = robot_care(table, estate, size)
        for plot in plots:
            costs[plot] = max(0, costs[plot] - care)
    return costs


def shortfall(estate: Estate, plan: Plan, left: list[int]) -> int:
    """The care missing for the flowers that are kept. All but robots' care can go anywhere."""
    needed = sum(left) - sum([left[plot] for plot in plan.given_up])
    given = plan.gardeners * gardener_care(estate) + plan.shovels + free_care(estate)
    return max(0, needed - given)


def flaw(table: Table, estate: Estate, plan: Plan, left: list[int]) -> str:
    """Why a plan cannot be carried out, or nothing if it can."""
    if shortfall(estate, plan, left):
        return "Your plan gives too little care. Add some, or give up a flower."
    if plan.shovels > estate.stock[SHOVEL]:
        return "Your plan uses more Shovels than you have."
    if power_left(table, estate, plan) < 0:
        return "Your plan uses more Electricity than you have."
    return ""


def blooming(table: Table, estate: Estate, plan: Plan) -> list[Flower]:
    forced: list[int] = []
    if table.autumn and any(ability.big_robots_force_bloom for ability in estate.abilities):
        forced = [plot for size, plots in plan.robots if size == BIG for plot in plots]
    spring = not table.autumn
    return [
        flower
        for plot, flower in enumerate(estate.garden)
        if flower and (spring or flower.two_season or plot // HEIGHT in plan.lit or plot in forced)
    ]
