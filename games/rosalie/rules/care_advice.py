"""The suggested plan for care and power.

It tries each number of Big and Small Robots, placing them where they give most, covers the rest
with Gardeners and Shovels, and lights Greenhouses with the power that is left.
"""

from collections.abc import Iterator
from typing import TypeAlias

from games.rosalie.garden import HEIGHT
from games.rosalie.rules import care
from games.rosalie.table import Estate, Plan, Robot, Table
from games.rosalie.terms import BIG, ELECTRICITY, POWER_NEEDED, SHOVEL, SMALL

# Rough worth in VP, by which plans are compared. A worker left idle earns exactly 1.
FLOWER_WORTH = 20.0
BASIC_TILE_WORTH = 1.2
HYBRID_TILE_WORTH = 3.0
SHOVEL_WORTH = 0.6
ELECTRICITY_WORTH = 0.4

Layout: TypeAlias = tuple[tuple[Robot, ...], list[int]]
"""Robots at work, and the care that each plot still needs."""


def suggested_plan(table: Table, estate: Estate) -> Plan:
    supply = care.electricity_supply(table, estate)
    plans = [_finished(table, estate, layout, supply) for layout in _layouts(table, estate, supply)]
    if len(plans) == 1:
        return plans[0]
    return max(plans, key=lambda plan: _worth(table, estate, plan, supply))


def care_available(table: Table, estate: Estate) -> int:
    """The most care that could be given now, counting only robots' care that a flower can use."""
    layouts = _layouts(table, estate, care.electricity_supply(table, estate))
    by_robots = sum(care.care_costs(estate)) - min(sum(left) for _, left in layouts)
    by_hand = (estate.gardeners + estate.recruits) * care.gardener_care(estate)
    return by_robots + by_hand + estate.stock[SHOVEL] + care.free_care(estate)


def all_robots_at_work(table: Table, estate: Estate) -> Layout:
    """Every robot that has power and can help, where the suggested plan would put it."""
    supply = care.electricity_supply(table, estate)
    layout: Layout = ((), care.care_costs(estate))
    *_, layout = _adding(table, estate, layout, BIG, _powered(estate, supply))
    *_, layout = _adding(table, estate, layout, SMALL, estate.small_robots)
    return layout


def _powered(estate: Estate, supply: int) -> int:
    return min(estate.big_robots, (supply + estate.stock[ELECTRICITY]) // POWER_NEEDED)


def _layouts(table: Table, estate: Estate, supply: int) -> Iterator[Layout]:
    powered = _powered(estate, supply)
    for layout in _adding(table, estate, ((), care.care_costs(estate)), BIG, powered):
        yield from _adding(table, estate, layout, SMALL, estate.small_robots)


def _adding(table: Table, estate: Estate, layout: Layout, size: str, most: int) -> Iterator[Layout]:
    """The layout, and then with one more robot each time, for as long as another helps."""
    yield layout
    places = care.robot_places(estate, size) if most else []
    if not places:
        return
    robots, left = layout
    given = care.robot_care(table, estate, size)
    for _ in range(most):
        useful = [min(need, given) for need in left]
        helps = [useful[at[0]] + useful[at[1]] if at[1:] else useful[at[0]] for _, at in places]
        if not max(helps):
            return
        best = places[helps.index(max(helps))]
        robots, left = (*robots, best), left.copy()
        for plot in best[1]:
            left[plot] -= useful[plot]
        yield robots, left


def _finished(table: Table, estate: Estate, layout: Layout, supply: int) -> Plan:
    robots, left = layout
    each, staff = care.gardener_care(estate), estate.gardeners + estate.recruits
    shovels = estate.stock[SHOVEL]
    needed = sum(left) - care.free_care(estate)
    given_up: list[int] = []
    while (short := needed - staff * each - shovels) > 0:
        plot = _least_missed(estate, left, given_up, short)
        given_up.append(plot)
        needed -= left[plot]
    gardeners = min(staff, max(0, -(-needed // each)))
    if gardeners and needed - (gardeners - 1) * each <= min(shovels, 1 / SHOVEL_WORTH):
        gardeners -= 1
    lit: tuple[int, ...] = ()
    if table.autumn and estate.greenhouses:
        power = supply + estate.stock[ELECTRICITY] - care.power_needed(Plan(robots=robots))
        dormant = _dormant(table, estate, Plan(robots=robots, given_up=tuple(given_up)))
        columns = sorted(filter(dormant.__getitem__, estate.greenhouses), key=dormant.__getitem__)
        lit = tuple(sorted(columns[::-1][: power // POWER_NEEDED]))
    return Plan(gardeners, max(0, needed - gardeners * each), robots, lit, tuple(sorted(given_up)))


def _least_missed(estate: Estate, left: list[int], given_up: list[int], short: int) -> int:
    """The plot whose loss saves the most care, up to what is short; then the poorest flower."""
    return min(
        (-min(left[plot], short), flower.hybrid, flower.vp + flower.charm, plot)
        for plot, flower in enumerate(estate.garden)
        if flower and plot not in given_up
    )[-1]


def _dormant(table: Table, estate: Estate, plan: Plan) -> list[float]:
    """For each column, the worth of the tiles that only its Greenhouse would bring."""
    in_bloom = care.blooming(table, estate, plan)
    worth = [0.0] * estate.columns
    for plot, flower in enumerate(estate.garden):
        if flower and flower not in in_bloom and plot not in plan.given_up:
            worth[plot // HEIGHT] += HYBRID_TILE_WORTH if flower.hybrid else BASIC_TILE_WORTH
    return worth


def _worth(table: Table, estate: Estate, plan: Plan, supply: int) -> float:
    return -(
        FLOWER_WORTH * len(plan.given_up)
        + plan.gardeners
        + len(plan.robots)
        + SHOVEL_WORTH * plan.shovels
        + ELECTRICITY_WORTH * max(0, care.power_needed(plan) - supply)
        + (sum(_dormant(table, estate, plan)) if table.autumn else 0)
    )
