"""The Free Actions: eight that go with any decision, and six that belong to a seat's own turn."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from operator import itemgetter
from typing import TypeVar

from engine.moves import Move, move
from games.rosalie.garden import PLOT_NUMBERS, PLOTS, SITE_NUMBERS, SITES
from games.rosalie.rules import gains
from games.rosalie.rules.planting import has_room
from games.rosalie.rules.reach import TRADE_SIZE, can_fetch_supplies
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Estate, Step, Table, replaced, without
from games.rosalie.terms import (
    BASICS,
    DEBT_LIMIT,
    DEBT_PRICE,
    ELECTRICITY,
    GRAFT,
    HYBRIDS,
    INTEREST_PRICE,
    RESOURCES,
    SHOVEL,
    SUPPLIES_PRICE,
    WAND,
    Phase,
)

T = TypeVar("T")

BORROW = move("borrow")
REPAY_DEBT, REPAY_INTEREST = move("repay", "debt"), move("repay", "interest")
SUPPLIES = move("supplies")
MOVE_FLOWERS, MOVE_FEATURES = move("rearrange", "flowers"), move("rearrange", "features")
SUPPLY_LOTS = gains.one_of([SHOVEL], [ELECTRICITY] * 2, [WAND], [GRAFT] * 2)

EXCHANGES = frozenset({"swap", "trade"})
TURN_STEPS = frozenset({"action", "buy", "option", "close"})
"""Where a turn's own Free Actions are offered: no other step could bear to be interrupted."""
TILES_PROMISED = frozenset({"nudge", "sale", "wild"})
"""Where tiles are owed, and so cannot be swapped away."""


def _exchanges(kind: str, goods: Sequence[str], size: int) -> Callable[..., tuple[Move, ...]]:
    """A table of the moves that pay `size` of these goods for another, by the numbers held."""

    @lru_cache(maxsize=4096)
    def affordable(held: tuple[int, ...]) -> tuple[Move, ...]:
        return tuple(
            move(kind, *paid, "for", wanted)
            for paid in combinations_with_replacement(goods, size)
            if all(paid.count(good) <= count for good, count in zip(goods, held, strict=True))
            for wanted in goods
            if wanted not in paid
        )

    return affordable


_basic_swaps, _basics = _exchanges("swap", BASICS, 2), itemgetter(*BASICS)
_hybrid_swaps, _hybrids = _exchanges("swap", HYBRIDS, 2), itemgetter(*HYBRIDS)
_trades, _resources = _exchanges("trade", RESOURCES, TRADE_SIZE), itemgetter(*RESOURCES)


def free_moves(table: Table, estate: Estate, step: Step) -> list[Move]:
    stock = estate.stock
    own_turn = step.kind in TURN_STEPS and table.phase is Phase.ACTIONS
    moves = _turn_moves(table, estate) if own_turn else []
    if stock[GRAFT] or stock[WAND]:
        moves += [
            flower.harvest
            for flower in estate.garden
            if flower and stock[WAND if flower.hybrid else GRAFT] and flower not in estate.harvested
        ]
    if step.kind not in TILES_PROMISED:
        moves += _basic_swaps(_basics(stock))
        moves += _hybrid_swaps(_hybrids(stock))
    moves += _trades(_resources(stock))
    if estate.debt and estate.coins >= DEBT_PRICE:
        moves.append(REPAY_DEBT)
    if estate.interest and estate.coins >= INTEREST_PRICE:
        moves.append(REPAY_INTEREST)
    if estate.debt < DEBT_LIMIT:
        moves.append(BORROW)
    return moves


def _turn_moves(table: Table, estate: Estate) -> list[Move]:
    moves = [
        move("use", ability.id)
        for ability in estate.abilities
        if ability.free_action and gains.usable(table, estate, ability)
    ]
    if can_fetch_supplies(estate):
        moves.append(SUPPLIES)
    if estate.stock[GRAFT]:
        first, second = estate.seedlings
        moves += [move("hasten", f.id) for f in (first + second if has_room(estate) else second)]
    if estate.can_pay(table.round):
        if any(estate.garden):
            moves.append(MOVE_FLOWERS)
        if any(estate.features):
            moves.append(MOVE_FEATURES)
    return moves


@effect("swap")
@effect("trade")
def exchange(table: Table, estate: Estate, *terms: str) -> None:
    *paid, _, wanted = terms
    for good in paid:
        estate.stock[good] -= 1
    estate.stock[wanted] += 1


@effect("harvest")
def harvest(table: Table, estate: Estate, flower_id: str) -> None:
    flower = table.box.flowers[flower_id]
    estate.stock[WAND if flower.hybrid else GRAFT] -= 1
    estate.stock[flower.colour] += 1
    estate.harvested += (flower,)


@effect("borrow")
def take_loan(table: Table, estate: Estate) -> None:
    gains.borrow(estate)


@effect("repay")
def repay(table: Table, estate: Estate, what: str) -> None:
    if what == "debt":
        estate.coins -= DEBT_PRICE
        estate.debt -= 1
    else:
        estate.coins -= INTEREST_PRICE
        estate.interest -= 1


@effect("supplies")
def fetch_supplies(table: Table, estate: Estate) -> None:
    estate.gardeners -= 1
    gains.pay(estate, SUPPLIES_PRICE)
    estate.push(SUPPLY_LOTS, SUPPLY_LOTS)


@effect("hasten")
def hasten(table: Table, estate: Estate, flower_id: str) -> None:
    flower, (first, second) = table.box.flowers[flower_id], estate.seedlings
    estate.stock[GRAFT] -= 1
    if flower in second:
        estate.seedlings = ((*first, flower), without(second, flower))
    else:
        estate.seedlings = (without(first, flower), second)
        estate.push(Step("plant", flower_id))


@effect("use")
def use(table: Table, estate: Estate, ability_id: str) -> None:
    used = gains.active(estate, ability_id)
    gains.use_ability(table, estate, used)
    for ability in estate.abilities:
        ability.on_free_action(table, estate, used)


@effect("rearrange")
def pay_to_rearrange(table: Table, estate: Estate, what: str) -> None:
    gains.pay(estate, table.round)
    estate.push(Step("rearrange", what))


@decision("rearrange", automatic=True)
def places_to_exchange(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    if step.what == "flowers":
        return _exchanges_of_place("move-flower", estate.garden, PLOTS)
    return _exchanges_of_place("move-feature", estate.features, [site.name for site in SITES])


def _exchanges_of_place(kind: str, pieces: Sequence[object], names: Sequence[str]) -> list[Move]:
    """Each move names an occupied place first."""
    return [
        move(kind, names[a], names[b]) if pieces[a] else move(kind, names[b], names[a])
        for a, b in combinations(range(len(pieces)), 2)
        if pieces[a] or pieces[b]
    ]


@effect("move-flower")
def move_flower(table: Table, estate: Estate, source: str, target: str) -> None:
    estate.pop()
    estate.garden = _exchanged(estate.garden, PLOT_NUMBERS[source], PLOT_NUMBERS[target])


@effect("move-feature")
def move_feature(table: Table, estate: Estate, source: str, target: str) -> None:
    estate.pop()
    estate.features = _exchanged(estate.features, SITE_NUMBERS[source], SITE_NUMBERS[target])


def _exchanged(pieces: tuple[T, ...], a: int, b: int) -> tuple[T, ...]:
    return replaced(replaced(pieces, a, pieces[b]), b, pieces[a])
