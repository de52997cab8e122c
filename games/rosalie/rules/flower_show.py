"""Selling to the Buyer Chips, at the Flower Show or with the Present action."""

from collections.abc import Sequence

from engine.moves import Move, move
from games.rosalie.rules.gains import add_vp, spend
from games.rosalie.rules.reach import most_tiles, within_reach
from games.rosalie.rules.research import CLOSE_STEP
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import CHIPS, PRESENT_GARDENERS

SALE_SIZE = 3
SHOW_STEP = Step("show")
PASS = move("pass")
SELL = {chip: (move("sell", chip, "vp"), move("sell", chip, "coins")) for chip in CHIPS}
DIRECTIONS = {"up": (1, 0), "right": (0, 1), "down": (-1, 0), "left": (0, -1)}


def neighbour(table: Table, chip: str, direction: str) -> tuple[int, int] | None:
    """The cell beside a chip, unless that is off the chart."""
    (row, column), (up, right) = table.chips[chip], DIRECTIONS[direction]
    row, column = row + up, column + right
    on_chart = 0 <= row <= table.box.top_row and 0 <= column <= table.box.last_column
    return (row, column) if on_chart else None


def shift(table: Table, chip: str, *directions: str) -> None:
    """Move a chip one cell, in the first of these directions that is open."""
    for direction in directions:
        if cell := neighbour(table, chip, direction):
            table.chips = {**table.chips, chip: cell}
            return


def sales(table: Table, estate: Estate) -> list[Move]:
    needs = table.box.chip_needs
    return [sale for chip in CHIPS if estate.holds(needs[chip]) for sale in SELL[chip]]


def buyers_in_reach(table: Table, estate: Estate) -> list[str]:
    if most_tiles(estate, hybrid=True) < SALE_SIZE:
        return []
    return [chip for chip in CHIPS if within_reach(estate, table.box.chip_needs[chip])]


@decision("show")
def sell_or_pass(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return [*sales(table, estate), PASS]


@effect("pass")
def leave_show(table: Table, estate: Estate) -> None:
    estate.pop()


@effect("sell")
def sell(table: Table, estate: Estate, chip: str, reward: str) -> None:
    if estate.pop().kind == "show":
        table.queue += (estate.seat,)
    spend(estate, table.box.chip_needs[chip])
    chart, (row, column) = table.box.values.chart, table.chips[chip]
    if reward == "vp":
        add_vp(table, estate, chart.vp[row][column], "show", f"a sale to the {chip} buyer")
        arrow = chart.vp_arrows[row][column]
    else:
        estate.coins += chart.coins[row][column]
        arrow = chart.coin_arrows[row][column]
    shift(table, chip, arrow, "left", "down")


def presentations(table: Table, estate: Estate) -> list[Move]:
    if not sales(table, estate):
        return []
    needed = PRESENT_GARDENERS.items()
    return [move("present", spaces) for spaces, staff in needed if estate.gardeners >= staff]


@effect("present")
def present(table: Table, estate: Estate, spaces: int) -> None:
    estate.pop()
    estate.gardeners -= PRESENT_GARDENERS[spaces]
    estate.push(CLOSE_STEP, Step("sale"), *[Step("nudge")] * spaces)


@decision("nudge")
def chips_to_nudge(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return [move("nudge", c, way) for c in CHIPS for way in DIRECTIONS if neighbour(table, c, way)]


@effect("nudge")
def nudge(table: Table, estate: Estate, chip: str, direction: str) -> None:
    estate.pop()
    table.nudges += 1
    shift(table, chip, direction)


@decision("sale")
def presented_sales(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return sales(table, estate)
