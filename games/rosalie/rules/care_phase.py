"""The Care Phase: a plan is drawn up by small moves, then carried out, and the garden blooms."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from engine.moves import Move, move
from games.rosalie.garden import PLOT_NUMBERS, PLOTS
from games.rosalie.rules import care
from games.rosalie.rules.care_advice import suggested_plan
from games.rosalie.rules.planting import wither_plots
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Estate, Plan, Robot, Step, Table, without
from games.rosalie.terms import BIG, ELECTRICITY, POWER_NEEDED, SHOVEL, SMALL

CARE_STEP = Step("care")
AS_SUGGESTED, AS_PLANNED = move("care", "suggested"), move("care", "planned")
EDIT_SUGGESTION = move("plan-suggested")
ADD_GARDENER, REMOVE_GARDENER = move("add", "gardener"), move("remove", "gardener")
ADD_SHOVEL, REMOVE_SHOVEL = move("add", SHOVEL), move("remove", SHOVEL)
GIVE_UP = tuple(move("give-up", plot) for plot in PLOTS)
SPARE = tuple(move("spare", plot) for plot in PLOTS)
NO_PLAN = Plan()


@cache
def _robot_move(kind: str, robot: Robot) -> Move:
    size, plots = robot
    return move(kind, size, *[PLOTS[plot] for plot in plots])


@decision("care")
def ways_to_care(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    plan = estate.plan
    left = care.left_by_robots(table, estate, plan)
    moves = [AS_SUGGESTED]
    if not care.flaw(table, estate, plan, left):
        moves.append(AS_PLANNED)
    if plan == NO_PLAN:
        moves.append(EDIT_SUGGESTION)
    if plan.gardeners < estate.gardeners:
        moves.append(ADD_GARDENER)
    if plan.gardeners:
        moves.append(REMOVE_GARDENER)
    if plan.shovels < estate.stock[SHOVEL]:
        moves.append(ADD_SHOVEL)
    if plan.shovels:
        moves.append(REMOVE_SHOVEL)
    if estate.robots or estate.greenhouses:
        moves += _machine_moves(table, estate, plan)
    moves += [GIVE_UP[p] for p, need in enumerate(left) if need and p not in plan.given_up]
    return moves + [SPARE[plot] for plot in plan.given_up]


def _machine_moves(table: Table, estate: Estate, plan: Plan) -> list[Move]:
    powered = care.power_left(table, estate, plan) >= POWER_NEEDED
    places: list[Robot] = []
    if care.robots_used(plan, SMALL) < estate.small_robots:
        places += care.robot_places(estate, SMALL)
    if powered and care.robots_used(plan, BIG) < estate.big_robots:
        places += care.robot_places(estate, BIG)
    moves = [_robot_move("robot", place) for place in places]
    moves += [_robot_move("recall", robot) for robot in dict.fromkeys(plan.robots)]
    if powered and table.autumn:
        moves += [move("light", c + 1) for c in estate.greenhouses if c not in plan.lit]
    return moves + [move("unlight", column + 1) for column in plan.lit]


@effect("plan-suggested")
def start_from_suggestion(table: Table, estate: Estate) -> None:
    estate.plan = suggested_plan(table, estate)


@effect("add")
def add(table: Table, estate: Estate, what: str, count: int = 1) -> None:
    if what == SHOVEL:
        estate.plan = replace(estate.plan, shovels=estate.plan.shovels + count)
    else:
        estate.plan = replace(estate.plan, gardeners=estate.plan.gardeners + count)


@effect("remove")
def remove(table: Table, estate: Estate, what: str) -> None:
    add(table, estate, what, -1)


@effect("robot")
def place_robot(table: Table, estate: Estate, size: str, *plots: str) -> None:
    robot = (size, tuple(PLOT_NUMBERS[plot] for plot in plots))
    estate.plan = replace(estate.plan, robots=(*estate.plan.robots, robot))


@effect("recall")
def recall_robot(table: Table, estate: Estate, size: str, *plots: str) -> None:
    robot = (size, tuple(PLOT_NUMBERS[plot] for plot in plots))
    estate.plan = replace(estate.plan, robots=without(estate.plan.robots, robot))


@effect("light")
@effect("unlight")
def switch_greenhouse(table: Table, estate: Estate, column: int) -> None:
    estate.plan = replace(estate.plan, lit=_toggled(estate.plan.lit, column - 1))


@effect("give-up")
@effect("spare")
def give_up_or_spare(table: Table, estate: Estate, plot: str) -> None:
    estate.plan = replace(estate.plan, given_up=_toggled(estate.plan.given_up, PLOT_NUMBERS[plot]))


def _toggled(numbers: tuple[int, ...], number: int) -> tuple[int, ...]:
    return tuple(sorted(set(numbers) ^ {number}))


@effect("care")
def carry_out(table: Table, estate: Estate, which: str) -> None:
    estate.pop()
    plan = suggested_plan(table, estate) if which == "suggested" else estate.plan
    estate.plan = replace(plan, given_up=())
    estate.gardeners -= plan.gardeners
    estate.stock[SHOVEL] -= plan.shovels
    tokens = care.power_needed(plan) - care.electricity_supply(table, estate)
    estate.stock[ELECTRICITY] -= max(0, tokens)
    for ability in estate.abilities:
        ability.on_care(table, estate, plan.gardeners)
    if plan.given_up:
        left = care.left_by_robots(table, estate, plan)
        wither_plots(table, estate, [plot for plot in plan.given_up if left[plot]])
    for flower in care.blooming(table, estate, plan):
        estate.stock[flower.colour] += 1
