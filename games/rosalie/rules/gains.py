"""Gaining and paying: Coins, Debt, VP, goods, Charm, and the milestone that any gain may reach."""

from collections.abc import Iterable, Sequence
from functools import cache

from engine import Event
from engine.moves import Move, move
from games.rosalie.ability import Ability
from games.rosalie.box import Needs
from games.rosalie.counts import ITEMS
from games.rosalie.rules.steps import SKIP, decision, effect
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import (
    BASICS,
    HYBRIDS,
    INTEREST_PER_DEBT,
    LOAN,
    MILESTONE_FLAGS,
    RESOURCES,
    Bonus,
)

CATEGORIES = {
    "show": "Flower Show",
    "contracts": "Contracts",
    "features": "Garden Features",
    "abilities": "Abilities and skills",
    "income": "Income",
    "events": "Events",
    "bonuses": "Flower and Research bonuses",
    "fragrances": "Fragrance sets",
    "awards": "Award Track",
    "gardeners": "All Gardeners hired",
    "withered": "Withered flowers",
    "debt": "Debt and Interest",
    "leftovers": "Coins and leftovers",
}


def one_of(*lots: Iterable[str]) -> Step:
    """The step of choosing one lot of goods."""
    return Step("take", "|".join(" ".join(lot) for lot in lots))


AUTOMATE_STEP = Step("automate")
DEVELOP_STEP = Step("develop")
BUILD_STEP = Step("build")
GIFT_STEP = Step("gift")
SKILL_STEP = Step("skill")
CHOSEN_BONUSES = {
    "basic_tile": one_of(*zip(BASICS)),
    "hybrid_tile": one_of(*zip(HYBRIDS)),
    "resource": one_of(*zip(RESOURCES)),
    "automation": AUTOMATE_STEP,
    "basic_flower": GIFT_STEP,
}


def gain(table: Table, estate: Estate, bonus: Bonus, category: str, source: str) -> None:
    """Take a bonus, of which any VP count under `category` and are traced to `source`."""
    for what, count in bonus.items():
        if what in estate.stock:
            estate.stock[what] += count
        elif what == "coins":
            estate.coins += count
        elif what == "vp":
            score(table, estate, count, category, source)
        elif what == "charm":
            move_charm(table, estate, count)
        elif what == "repay_interest":
            forgive_interest(estate, count)
        else:
            estate.steps += (CHOSEN_BONUSES[what],) * count


def score(table: Table, estate: Estate, vp: int, category: str, source: str) -> None:
    """Gain or lose VP, and say so in the log."""
    if not vp:
        return
    if table.log is not None:
        # A loss is told in full: the amount really paid would give away a secret total.
        change = f"gains {vp}" if vp > 0 else f"loses {-vp}"
        table.log.append(Event(f"{table.who(estate.seat)} {change} VP from {source}."))
    add_vp(table, estate, vp, category, source)


def add_vp(table: Table, estate: Estate, vp: int, category: str, source: str) -> None:
    """Gain VP, or lose as many as there are to lose. A move whose label tells them calls this."""
    if vp < 0:
        vp = max(vp, -estate.vp)
    estate.earned = {**estate.earned, category: estate.earned.get(category, 0) + vp}
    estate.ledger += ((table.round, category, source, vp),)


def pay(estate: Estate, coins: int) -> None:
    """Pay Coins, borrowing whatever is short."""
    while estate.coins < coins:
        borrow(estate)
    estate.coins -= coins


def borrow(estate: Estate) -> None:
    estate.loans += 1
    estate.debt += 1
    estate.coins += LOAN


def spend(estate: Estate, needs: Needs) -> None:
    for good, count in needs:
        estate.stock[good] -= count


def forgive_debt(estate: Estate, tiles: int) -> None:
    estate.debt = max(0, estate.debt - tiles)


def forgive_interest(estate: Estate, interest: int) -> None:
    """Splitting a Debt Tile to make up the amount never hurts, so it is done unasked."""
    while estate.interest < interest and estate.debt:
        estate.debt -= 1
        estate.interest += INTEREST_PER_DEBT
    estate.interest = max(0, estate.interest - interest)


def move_charm(table: Table, estate: Estate, spaces: int) -> None:
    """Move on the Charm Track. Spaces beyond either end are settled in Coins."""
    if not spaces:
        return
    track = table.box.values.charm
    start, target = estate.charm, estate.charm + spaces
    estate.charm = max(track.lowest, min(track.highest, target))
    overflow = (target - estate.charm) * track.overflow_coins
    if overflow < 0:
        pay(estate, -overflow)
    else:
        estate.coins += overflow
    if estate.charm > start:
        for ability in estate.abilities:
            ability.on_charm(table, estate, estate.charm - start)
        check_milestone(table, estate)


def check_milestone(table: Table, estate: Estate) -> None:
    """To be called whenever one of the `ITEMS` may have risen."""
    if estate.milestone or ITEMS[table.milestone_flag].count_in(estate) < MILESTONE_FLAGS:
        return
    card = table.box.values.milestones[table.milestone]
    if ITEMS[card.item].count_in(estate) >= card.count:
        estate.milestone = True
        estate.push(SKILL_STEP)
        if table.log is not None:
            table.log.append(Event(f"{table.who(estate.seat)} reaches the Milestone."))


@decision("take")
def lots_to_take(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return _lots(step.what)


@cache
def _lots(lots: str) -> tuple[Move, ...]:
    return tuple(move("take", *lot.split()) for lot in lots.split("|"))


@effect("take")
def take(table: Table, estate: Estate, *goods: str) -> None:
    estate.pop()
    for good in goods:
        estate.stock[good] += 1


def activate(table: Table, estate: Estate, ability: Ability) -> None:
    estate.abilities += (ability,)
    ability.on_activate(table, estate)


def active(estate: Estate, ability_id: str) -> Ability:
    return next(ability for ability in estate.abilities if ability.id == ability_id)


def usable(table: Table, estate: Estate, ability: Ability) -> bool:
    return ability.id not in estate.used and ability.can_use(table, estate)


def use_ability(table: Table, estate: Estate, ability: Ability) -> None:
    if ability.once_a_round:
        estate.used += (ability.id,)
    ability.use(table, estate)


def propose(estate: Estate, ability: Ability) -> None:
    """Ask whether the owner wants to use an ability that has just been triggered.

    The question comes after any goods that are waiting to be chosen, since they may pay for it.
    """
    steps = estate.steps
    place = len(steps)
    while place and steps[place - 1].kind == "take":
        place -= 1
    estate.steps = (*steps[:place], Step("option", ability.id), *steps[place:])


def _out_of_the_question(table: Table, estate: Estate) -> bool:
    ability = active(estate, estate.steps[-1].what)
    return ability.id in estate.used or not ability.worth_asking(table, estate)


@decision("option", skip_if=_out_of_the_question)
def accept_or_skip(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    if usable(table, estate, active(estate, step.what)):
        return [move("accept", step.what), SKIP]
    return [SKIP]


@effect("accept")
def accept(table: Table, estate: Estate, ability_id: str) -> None:
    estate.pop()
    use_ability(table, estate, active(estate, ability_id))
