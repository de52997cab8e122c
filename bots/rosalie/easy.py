"""A quick player with no foresight: it grows flowers, sells them and repays its debt."""

from collections.abc import Callable, Sequence
from random import Random

from bots.rosalie import wishes
from engine import Move
from games.rosalie.advice import needs_coins, suggestion
from games.rosalie.box import Needs
from games.rosalie.garden import PLOT_NUMBERS, SITE_NUMBERS, SITES
from games.rosalie.rules import care, free_actions
from games.rosalie.rules.contracts import movable
from games.rosalie.rules.flower_show import buyers_in_reach, sales
from games.rosalie.rules.reach import within_reach
from games.rosalie.rules.steps import DECISIONS
from games.rosalie.state import RosalieState
from games.rosalie.table import Estate, Table
from games.rosalie.terms import (
    COPY_FEES,
    HYBRIDS,
    LAST_ROUND,
    PRESENT,
    SHOVEL,
    WAND,
)

RESEARCH_WORTH = 1.0
PRESENT_WORTH = 4.0
COINS_IN_RESERVE = 12


def choose(state: RosalieState, seat: int, rng: Random) -> Move:
    table, estate = state.table, state.table.estates[seat]
    legal, step = state.legal_moves(seat), estate.steps[-1]
    if chosen := _free_action(table, estate, legal) or suggestion(table, estate):
        return chosen
    answers = DECISIONS[step.kind].choices(table, estate, step)
    return max(answers, key=lambda answer: _appeal(table, estate, answer) + rng.random() / 10)


def _free_action(table: Table, estate: Estate, legal: Sequence[Move]) -> Move | None:
    kind = estate.steps[-1].kind
    if kind in ("action", "close"):
        for move in legal:
            if move.kind == "use" and _worth_using(table, estate, move):
                return move
    if kind == "close" and free_actions.SUPPLIES in legal and _wants_wands(table, estate):
        return free_actions.SUPPLIES
    if kind == "round-end" and table.round < LAST_ROUND:
        spare = estate.coins - COINS_IN_RESERVE * (table.round < LAST_ROUND - 1)
        if free_actions.REPAY_DEBT in legal and spare >= COINS_IN_RESERVE:
            return free_actions.REPAY_DEBT
    if goal := _tiles_wanted(table, estate, kind):
        return _step_towards(table, estate, legal, goal)
    return None


def _worth_using(table: Table, estate: Estate, use: Move) -> bool:
    """Tried on a copy: an ability is used if it costs no Gardener, Charm or lasting wage."""
    trial = table.copy()
    after = trial.estates[estate.seat]
    free_actions.use(trial, after, *use.args)
    if after.hired > estate.hired:
        return estate.hired < 3 and table.round < LAST_ROUND - 1
    if after.counter < estate.counter:
        return table.round == LAST_ROUND
    return after.gardeners == estate.gardeners and after.charm >= estate.charm


def _wants_wands(table: Table, estate: Estate) -> bool:
    to_breed = not estate.stock[WAND] and wishes.free_plots(estate) > 0 and table.round < LAST_ROUND
    return to_breed and wishes.can_spare(table, estate, 1)


def _tiles_wanted(table: Table, estate: Estate, kind: str) -> Needs:
    """The tiles to harvest and swap towards, for the decision at hand."""
    if kind == "buy":
        flower = wishes.best_flower(table, estate, wishes.spare_care(table, estate))[1]
        return flower.parents if flower else ()
    selling = kind == "show" or (kind == "action" and estate.row == PRESENT)
    if selling and not sales(table, estate):
        buyer = max(buyers_in_reach(table, estate), key=table.chips.__getitem__, default=None)
        return table.box.chip_needs[buyer] if buyer else ()
    if kind == "contracts":
        near = [c for c in movable(estate) if within_reach(estate, c.needs, c.wilds)]
        return near[0].needs if near and not near[0].wilds else ()
    return ()


def _step_towards(table: Table, estate: Estate, legal: Sequence[Move], goal: Needs) -> Move | None:
    surplus = estate.stock.copy()
    for colour, count in goal:
        surplus[colour] -= count
    missing = [colour for colour, _ in goal if surplus[colour] < 0]
    if not missing:
        return None
    harvests = {table.box.flowers[m.args[0]].colour: m for m in legal if m.kind == "harvest"}
    for colour in missing:
        if colour in harvests:
            return harvests[colour]
    for move in legal:
        if move.kind == "swap" and move.args[-1] in missing:
            paid = move.args[:2]
            if all(surplus[colour] >= paid.count(colour) for colour in paid):
                return move
    kin = [
        move for colour, move in harvests.items() if (colour in HYBRIDS) == (missing[0] in HYBRIDS)
    ]
    return kin[0] if kin else None


def _appeal(table: Table, estate: Estate, move: Move) -> float:
    appraise = APPRAISALS.get(move.kind)
    return appraise(table, estate, *move.args) if appraise else FLAT.get(move.kind, 1)


def _row(table: Table, estate: Estate, row: str) -> float:
    if row == PRESENT:
        ready = buyers_in_reach(table, estate) and wishes.can_spare(table, estate, 2)
        return PRESENT_WORTH if ready else -1
    return max(0, wishes.action_worth(table, estate, row))


def _nudge(table: Table, estate: Estate, chip: str, direction: str) -> float:
    return estate.holds(table.box.chip_needs[chip]) * (1 if direction in ("up", "right") else -1)


def _copy(table: Table, estate: Estate, row: str) -> float:
    return wishes.action_worth(table, estate, row) - wishes.COIN * COPY_FEES[table.round]


def _research(table: Table, estate: Estate, spaces: int) -> float:
    early = table.markers[estate.seat][0] < 4 and table.round < LAST_ROUND - 1
    return (2 if early else RESEARCH_WORTH) if spaces == 1 else -1


def _collect(table: Table, estate: Estate, space: int) -> float:
    bonus = table.box.values.research[space - 1]
    return wishes.worth(bonus) + 2 * (SHOVEL in bonus and wishes.spare_care(table, estate) < 0)


def _buy(table: Table, estate: Estate, flower_id: str) -> float:
    flower = table.box.flowers[flower_id]
    starves = not flower.tier[table.autumn] and flower.care > wishes.spare_care(table, estate)
    return wishes.flower_worth(table, estate, flower) - 20 * starves


def _plant(table: Table, estate: Estate, plot: str) -> float:
    old = estate.garden[PLOT_NUMBERS[plot]]
    return -old.vp if old else sum(s.special and PLOT_NUMBERS[plot] in s.plots for s in SITES)


def _build(table: Table, estate: Estate, feature: str, site: str) -> float:
    return wishes.building_worth(table, estate, feature, SITES[SITE_NUMBERS[site]])


def _sell(table: Table, estate: Estate, chip: str, reward: str) -> float:
    row, column = table.chips[chip]
    return table.box.values.chart.vp[row][column] + 10 * (
        (reward == "coins") == needs_coins(table, estate)
    )


def _take(table: Table, estate: Estate, *goods: str) -> float:
    short = sum(care.care_costs(estate)) > 3 * estate.gardeners
    return sum(wishes.worth({good: 1}) + 0.5 * (good == SHOVEL and short) for good in goods)


APPRAISALS: dict[str, Callable[..., float]] = {
    "row": _row,
    "automate": lambda table, estate, size: 2 * (size == "small"),
    "present": lambda table, estate, spaces: -spaces,
    "nudge": _nudge,
    "act": wishes.action_worth,
    "repeat": lambda table, estate, row: wishes.action_worth(table, estate, row, repeat=True) - 2,
    "copy": _copy,
    "research": _research,
    "collect": _collect,
    "buy": _buy,
    "gift": _buy,
    "plant": _plant,
    "build": _build,
    "sell": _sell,
    "take": _take,
    "sign": lambda table, estate, id: wishes.contract_worth(table, estate, table.box.contracts[id]),
    "starter": lambda table, estate, id: table.box.flowers[id].charm,
    "pay": lambda table, estate, colour: estate.stock[colour] - 10 * (colour in HYBRIDS),
}
FLAT = {
    **dict.fromkeys(("skip", "done", "end", "pass", "buy-nothing"), 0.0),
    "draw": -100.0,
    "greenhouse": 0.5,
}
"""The appeal of moves that are not looked into. Any other has 1."""
