"""Random gains and losses, with which self-play explores."""

from collections.abc import Callable
from random import Random

from bots.barring import Barred
from games.rosalie.rules import contracts, cultivate, gains, improvements
from games.rosalie.rules.planting import has_room
from games.rosalie.rules.research import advance_marker
from games.rosalie.rules.steps import DECISIONS, play, settle
from games.rosalie.table import Estate, Table
from games.rosalie.terms import COLOURS, JOB_FAIR, RESOURCES, SLOT_SIZE, WAND


def give_at_random(table: Table, estate: Estate, barred: Barred, rng: Random) -> None:
    """Change the estate in one way, and answer at random whatever that asks."""
    waiting, estate.steps = estate.steps, ()
    rng.choices(list(GIFTS), list(GIFTS.values()))[0](table, estate, rng)
    settle(table, estate)
    while estate.steps:
        answers = DECISIONS[estate.steps[-1].kind].choices(table, estate, estate.steps[-1])
        if not answers:
            estate.pop()
        else:
            play(table, estate, rng.choice(barred.allowed(answers)))
    estate.steps = waiting


def _coins(table: Table, estate: Estate, rng: Random) -> None:
    estate.coins += rng.randint(1, 20)


def _bill(table: Table, estate: Estate, rng: Random) -> None:
    gains.pay(estate, rng.randint(1, 25) * estate.can_pay(50))


def _goods(table: Table, estate: Estate, rng: Random) -> None:
    for good in rng.sample([*COLOURS, *RESOURCES, *RESOURCES, WAND], 3):
        estate.stock[good] = max(0, estate.stock[good] + rng.choice((-2, -1, 1, 2)))


def _flower(table: Table, estate: Estate, rng: Random) -> None:
    """Of two in the Market, the one whose fragrance the garden has less of."""
    offered = [*table.market[0], *table.market[-1]]
    if offered and has_room(estate):
        scents = [flower.fragrance for flower in estate.flowers]
        flower = min(rng.choices(offered, k=2), key=lambda each: scents.count(each.fragrance))
        cultivate.acquire(table, estate, flower)


def _improvement(table: Table, estate: Estate, rng: Random) -> None:
    step = rng.choice((gains.AUTOMATE_STEP, gains.BUILD_STEP, gains.DEVELOP_STEP))
    gains.pay(estate, rng.randint(0, 8) * estate.can_pay(50))
    estate.push(*[step] * rng.randint(1, 3 if step == gains.AUTOMATE_STEP else 1))


def _gardener(table: Table, estate: Estate, rng: Random) -> None:
    if estate.hired < JOB_FAIR and rng.random() < 0.5:
        improvements.hire(table, estate)
        estate.gardeners, estate.recruits = estate.gardeners + 1, 0
    else:
        estate.gardeners = max(0, estate.gardeners - 1)


def _contract(table: Table, estate: Estate, rng: Random) -> None:
    if table.display and len(estate.contracts[0]) < SLOT_SIZE:
        estate.push(contracts.SIGN_STEP)


def _tracks(table: Table, estate: Estate, rng: Random) -> None:
    if rng.random() < 0.5:
        advance_marker(table, estate.seat, rng.randint(1, 4))
    else:
        gains.move_charm(table, estate, rng.choice((-2, -1, 1, 2)))


def _skill(table: Table, estate: Estate, rng: Random) -> None:
    estate.push(gains.SKILL_STEP)


GIFTS: dict[Callable[[Table, Estate, Random], None], int] = {
    _coins: 2,
    _bill: 4,
    _goods: 4,
    _flower: 3,
    _improvement: 4,
    _gardener: 2,
    _contract: 1,
    _tracks: 2,
    _skill: 1,
}
