"""Research, and the Turn Order Track."""

from collections.abc import Sequence

from engine.moves import Move, move
from games.rosalie.rules.gains import gain, pay
from games.rosalie.rules.steps import SKIP, decision, effect
from games.rosalie.table import Estate, Step, Table, replaced
from games.rosalie.terms import RESEARCH_PRICES, TRACK_LENGTH

CLOSE_STEP = Step("close")
RESEARCH = {price: move("research", spaces) for spaces, price in RESEARCH_PRICES.items()}
COLLECT = [move("collect", space + 1) for space in range(TRACK_LENGTH)]


def advance_marker(table: Table, player: int, spaces: int) -> None:
    """Markers that land in one stretch stack as if their owners had moved in turn order."""
    space = min(table.markers[player][0] + spaces, 2 * TRACK_LENGTH)
    height = table.turn * len(table.order) + table.order.index(player)
    table.markers = replaced(table.markers, player, (space, height))


def update_order(table: Table) -> None:
    players = range(len(table.markers))
    table.order = tuple(sorted(players, key=table.markers.__getitem__, reverse=True))


def research_moves(table: Table, estate: Estate) -> list[Move]:
    advances = [advance for price, advance in RESEARCH.items() if estate.can_pay(price)]
    return advances + COLLECT[: table.markers[estate.seat][0]]


@effect("research")
def research(table: Table, estate: Estate, spaces: int) -> None:
    estate.pop()
    estate.push(CLOSE_STEP)
    pay(estate, RESEARCH_PRICES[spaces])
    advance_marker(table, estate.seat, spaces)


@effect("collect")
def collect(table: Table, estate: Estate, space: int) -> None:
    if estate.pop().kind == "action":
        estate.push(CLOSE_STEP, Step("collect", count=space))
    gain(table, estate, table.box.values.research[space - 1], "bonuses", "Research")


@decision("collect", automatic=True)
def second_bonus(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    reached = COLLECT[: table.markers[estate.seat][0]]
    return [*reached[: step.count - 1], *reached[step.count :], SKIP]
