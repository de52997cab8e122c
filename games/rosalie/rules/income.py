"""Growth, income and wages, and a seat's last decision before the round is closed."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from engine import Event
from engine.moves import Move, move
from games.rosalie.garden import PLOT_NUMBERS, PLOTS
from games.rosalie.rules.contracts import tiles_held
from games.rosalie.rules.gains import add_vp, gain, move_charm, pay, score
from games.rosalie.rules.planting import has_room, open_plots, plant, wither
from games.rosalie.rules.reach import harvests
from games.rosalie.rules.steps import DONE, decision, effect, routine
from games.rosalie.table import Estate, Step, Table, without
from games.rosalie.terms import (
    COLOURS,
    DEBT_PRICE,
    INTEREST_PRICE,
    LAST_ROUND,
    TILES_KEPT,
    WAGES,
    WATERMILL,
    Bonus,
)
from games.rosalie.words.changes import as_news, change, holdings

STEPS = tuple(map(Step, reversed(("grow", "wither", "sprout", "income", "wages", "round-end"))))
TAKE_VP, TAKE_COINS = move("income", "vp"), move("income", "coins")
LET_WITHER = move("let-wither")
SETTLE_UP = move("settle-up")
FIRST_WATERMILL = "the first Watermill"


@decision("grow", automatic=True)
def seedlings_to_plant(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    ready = estate.seedlings[0]
    if not ready or not has_room(estate):
        return ()
    moves = [move("grow", f.id, PLOTS[plot]) for f in ready for plot in open_plots(estate)]
    return moves if None in estate.garden else [*moves, LET_WITHER]


@effect("grow")
def grow(table: Table, estate: Estate, flower_id: str, plot: str) -> None:
    flower, (first, second) = table.box.flowers[flower_id], estate.seedlings
    estate.seedlings = (without(first, flower), second)
    if table.log is None:
        plant(table, estate, flower, PLOT_NUMBERS[plot])
        return
    before, place = holdings(estate), len(table.log)
    plant(table, estate, flower, PLOT_NUMBERS[plot])
    told = f"{table.who(estate.seat)} plants the seedling {flower.name}"
    news = as_news(change(before, holdings(estate)))
    table.log.insert(place, Event(f"{told}: {news}." if news else f"{told}."))


@decision("wither", skip_if=lambda table, estate: not estate.seedlings[0])
def seedlings_to_lose(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    """There is no way out, but no flower withers without its owner seeing why."""
    return [LET_WITHER]


@effect("let-wither")
def let_wither(table: Table, estate: Estate) -> None:
    first, second = estate.seedlings
    estate.seedlings = ((), second)
    wither(table, estate, first)


@routine("sprout")
def sprout(table: Table, estate: Estate, step: Step) -> None:
    estate.seedlings = (estate.seedlings[1], ())


def chart_cell(table: Table, estate: Estate) -> tuple[int, int]:
    values = table.box.values
    return values.charm.rows[estate.charm - values.charm.lowest], values.award.columns[estate.award]


@decision("income")
def vp_or_coins(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return (TAKE_VP, TAKE_COINS)


@effect("income")
def take_income(table: Table, estate: Estate, reward: str) -> None:
    estate.pop()
    values, (row, column) = table.box.values, chart_cell(table, estate)
    if reward == "vp":
        add_vp(table, estate, values.chart.vp[row][column], "income", "the Income Chart")
    else:
        estate.coins += values.chart.coins[row][column]
    _take_other_income(table, estate)
    score(table, estate, estate.gardeners, "income", "resting Gardeners")
    score(table, estate, estate.robots - len(estate.plan.robots), "income", "idle robots")


def _take_other_income(table: Table, estate: Estate) -> None:
    """Abilities and the first Watermill pay in any order, so they are put in the best one."""
    mills = table.box.values.mills.first_watermill
    mill = dict(mills[estate.character]) if WATERMILL in estate.features else {}
    incomes = [ability.income(table, estate) for ability in estate.abilities]
    if charm := mill.pop("charm", 0):
        move_charm(table, estate, charm)
        later = [ability.income(table, estate) for ability in estate.abilities]
        incomes = list(map(_better, incomes, later))
    paying = [pair for pair in zip(incomes, estate.abilities, strict=True) if pair[0]]
    # A loss taken first is the likelier to meet the floor of 0.
    for bonus, ability in sorted(paying, key=lambda pair: pair[0].get("vp", 0)):
        gain(table, estate, bonus, "abilities", ability.name)
    gain(table, estate, mill, "income", FIRST_WATERMILL)


def _better(earlier: Bonus, later: Bonus) -> Bonus:
    return later if all(later.get(what, 0) >= n for what, n in earlier.items()) else earlier


def wage(estate: Estate) -> int:
    coins = WAGES[estate.hired]
    for ability in estate.abilities:
        coins = ability.wage(estate, coins)
    return coins


@routine("wages")
def pay_wages(table: Table, estate: Estate, step: Step) -> None:
    coins = wage(estate)
    pay(estate, coins)
    if table.log is not None and coins:
        table.log.append(Event(f"{table.who(estate.seat)}'s Gardeners are paid {coins} in wages."))


def _nothing_at_stake(table: Table, estate: Estate) -> bool:
    """No repayment, harvest or choice of tiles would be too late in the next round."""
    last = table.round == LAST_ROUND
    if (last or table.autumn) and (estate.debt or estate.interest):
        return False
    if last:
        return True
    ripe = harvests(estate, hybrid=True)[1] or harvests(estate, hybrid=False)[1]
    return not ripe and tiles_held(estate) <= TILES_KEPT


@decision("round-end", skip_if=_nothing_at_stake)
def ways_to_end_round(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    if table.round == LAST_ROUND:
        return [SETTLE_UP, DONE] if any(best_repayment(estate)) else [DONE]
    if tiles_held(estate) <= TILES_KEPT:
        return [DONE]
    held = [colour for colour in COLOURS if estate.stock[colour]]
    pairs = combinations_with_replacement(held, TILES_KEPT)
    return [move("keep", a, b) for a, b in pairs if a != b or estate.stock[a] > 1]


@effect("keep")
def keep_tiles(table: Table, estate: Estate, *kept: str) -> None:
    """Nothing between here and Clean Up counts tiles, so the rest are returned at once."""
    estate.pop()
    for colour in COLOURS:
        estate.stock[colour] = kept.count(colour)


def best_repayment(estate: Estate) -> tuple[int, int]:
    """The Debt and Interest whose repayment saves the most VP."""
    debt = min(estate.debt, estate.coins // DEBT_PRICE)
    return debt, min(estate.interest, (estate.coins - debt * DEBT_PRICE) // INTEREST_PRICE)


@effect("settle-up")
def settle_up(table: Table, estate: Estate) -> None:
    estate.pop()
    debt, interest = best_repayment(estate)
    estate.coins -= debt * DEBT_PRICE + interest * INTEREST_PRICE
    estate.debt -= debt
    estate.interest -= interest
