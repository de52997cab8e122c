"""Cultivate: buying flowers, the extra draw, and flowers that come free."""

from collections.abc import Sequence

from engine.moves import Move, move
from games.rosalie.box import Flower
from games.rosalie.rules import decks
from games.rosalie.rules.gains import pay, spend
from games.rosalie.rules.planting import FROM_MARKET, has_room
from games.rosalie.rules.steps import SKIP, decision, effect
from games.rosalie.table import Estate, Step, Table, replaced, without
from games.rosalie.terms import BASIC, EXTRA_DRAW_PRICE, HYBRID, WAND

BUY_STEP = Step("buy")
AFTER_DRAW_STEP = Step("buy", count=1)
BUY_NOTHING = move("buy-nothing")
DRAWS = {basics: move("draw", *[BASIC] * basics, *[HYBRID] * (2 - basics)) for basics in (2, 1, 0)}

NO_ROOM = "Your garden has no empty plot. Develop it, or choose a seedling."


def price(table: Table, estate: Estate, flower: Flower) -> int:
    coins = flower.price[table.autumn]
    for ability in estate.abilities:
        coins = ability.flower_price(coins)
    return coins


def hindrance(table: Table, estate: Estate, flower: Flower) -> str:
    """Why a flower cannot be bought, or nothing if it can."""
    if flower.hybrid:
        if not estate.stock[WAND]:
            return "A Hybrid needs a Pollination Wand."
        if not estate.holds(flower.parents):
            return "You lack the two Basic Flower Tiles that this Hybrid is bred from."
    elif estate.coins < max(flower.price) and not estate.can_pay(price(table, estate, flower)):
        return "You cannot pay for it, or borrow any more."
    return "" if fits(table, estate, flower) else NO_ROOM


def fits(table: Table, estate: Estate, flower: Flower) -> bool:
    return has_room(estate) or flower.tier[table.autumn] > 0


def purchases(table: Table, estate: Estate) -> list[Move]:
    return [
        flower.buy
        for row in (*table.market, estate.drawn)
        for flower in row
        if not hindrance(table, estate, flower)
    ]


def extra_draws(table: Table, estate: Estate) -> list[Move]:
    if not estate.can_pay(EXTRA_DRAW_PRICE):
        return []
    basics, hybrids = decks.cards_left(table, BASIC), decks.cards_left(table, HYBRID)
    if basics + hybrids == 1:
        return [move("draw", BASIC if basics else HYBRID)]
    return [draw for count, draw in DRAWS.items() if count <= basics and 2 - count <= hybrids]


@decision("buy")
def flowers_to_buy(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    moves = purchases(table, estate) or [BUY_NOTHING]
    return moves if step.count else moves + extra_draws(table, estate)


@effect("draw")
def extra_draw(table: Table, estate: Estate, *names: str) -> None:
    estate.pop()
    pay(estate, EXTRA_DRAW_PRICE)
    cards = [card for name in names for card in decks.draw(table, name, 1)]
    estate.drawn = tuple(table.box.flowers[card] for card in cards)
    estate.push(AFTER_DRAW_STEP)


@effect("buy")
def buy(table: Table, estate: Estate, flower_id: str) -> None:
    estate.pop()
    flower = table.box.flowers[flower_id]
    if flower.hybrid:
        spend(estate, (*flower.parents, (WAND, 1)))
    else:
        pay(estate, price(table, estate, flower))
    for ability in estate.abilities:
        ability.on_buy_flower(table, estate)
    if flower in estate.drawn:
        estate.drawn = without(estate.drawn, flower)
    return_drawn(table, estate)
    acquire(table, estate, flower)


def acquire(table: Table, estate: Estate, flower: Flower) -> None:
    """Take a flower from the Market or the extra draw. The Market is refilled once it is placed."""
    from_market = any(flower in row for row in table.market)
    table.market = tuple(without(row, flower) if flower in row else row for row in table.market)
    for ability in estate.abilities:
        ability.on_acquire_flower(table, estate)
    if tier := flower.tier[table.autumn]:
        slot = (*estate.seedlings[tier - 1], flower)
        estate.seedlings = replaced(estate.seedlings, tier - 1, slot)
        if from_market:
            decks.refill_market(table)
    else:
        estate.push(Step("plant", flower.id, FROM_MARKET if from_market else 0))


def return_drawn(table: Table, estate: Estate) -> None:
    for flower in estate.drawn:
        decks.put_under(table, HYBRID if flower.hybrid else BASIC, flower.id)
        if flower.id not in estate.seen:
            estate.seen += (flower.id,)
    estate.drawn = ()


@effect("buy-nothing")
def buy_nothing(table: Table, estate: Estate) -> None:
    estate.pop()
    return_drawn(table, estate)


@decision("gift", automatic=True)
def flowers_to_be_given(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    """A free Basic Flower may be declined, since it could only wither."""
    basics = [flower for row in table.market for flower in row if not flower.hybrid]
    return [*[move("gift", f.id) for f in basics if fits(table, estate, f)], SKIP]


@effect("gift")
def take_gift(table: Table, estate: Estate, flower_id: str) -> None:
    estate.pop()
    acquire(table, estate, table.box.flowers[flower_id])
