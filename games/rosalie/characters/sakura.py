"""Sakura, who trades on her Charm."""

from typing import TypeVar

from games.rosalie.ability import Ability, Character
from games.rosalie.rules.gains import AUTOMATE_STEP, DEVELOP_STEP, move_charm, one_of, pay, propose
from games.rosalie.rules.improvements import automations, developments
from games.rosalie.table import Estate, Table
from games.rosalie.terms import ELECTRICITY, GRAFT, WAND, Bonus

T = TypeVar("T")

LOW_CHARM = -2


def _by_charm(estate: Estate, low: T, middling: T, high: T) -> T:
    return low if estate.charm <= LOW_CHARM else middling if estate.charm <= 3 else high


def _can_spend_charm(table: Table, estate: Estate, coins: int = 0) -> bool:
    track = table.box.values.charm
    return estate.can_pay(coins + track.overflow_coins * (estate.charm == track.lowest))


def _offer_charm(table: Table, estate: Estate, card: Ability) -> None:
    """Use a card that raises Charm, or ask first if that could cost her the low band's income.

    It could if she is in that band, or can still spend her way into it this round.
    """
    spendable = sum(
        isinstance(ability, Favour | Persuasion) and ability.id not in estate.used
        for ability in estate.abilities
    )
    if estate.charm - spendable <= LOW_CHARM:
        propose(estate, card)
    else:
        card.use(table, estate)


class Reputation(Ability):
    """Income: at Charm -2 or less, 4 Coins, 1 Electricity and a Graft; from -1 to 3, 2 Coins;
    at 4 or more, 4 Coins and a Pollination Wand.
    """

    id, name = "sakura-reputation", "Reputation"

    def income(self, table: Table, estate: Estate) -> Bonus:
        low = {"coins": 4, ELECTRICITY: 1, GRAFT: 1}
        return _by_charm(estate, low, {"coins": 2}, {"coins": 4, WAND: 1})


class Debut(Ability):
    """At once, you may gain 3 Charm."""

    id, name, interest = "sakura-debut", "Debut", 0

    def on_activate(self, table: Table, estate: Estate) -> None:
        _offer_charm(table, estate, self)

    def use(self, table: Table, estate: Estate) -> None:
        move_charm(table, estate, 3)


class Novelty(Ability):
    """Whenever you unlock a Robot, you may gain 1 Charm."""

    id, name, interest = "sakura-novelty", "Novelty", 1

    def on_robot(self, table: Table, estate: Estate) -> None:
        _offer_charm(table, estate, self)

    def use(self, table: Table, estate: Estate) -> None:
        move_charm(table, estate, 1)


class Admirers(Ability):
    """For each space that you climb on the Charm Track, gain a Graft or 1 Electricity."""

    id, name, interest = "sakura-admirers", "Admirers", 1

    def on_charm(self, table: Table, estate: Estate, spaces: int) -> None:
        estate.push(*[one_of([GRAFT], [ELECTRICITY])] * spaces)


class Favour(Ability):
    """Once a round, on your turn: pay 1 Charm and 2 Coins for a Garden Board or a Greenhouse."""

    id, name, interest = "sakura-favour", "Favour", 2
    free_action = once_a_round = True

    def can_use(self, table: Table, estate: Estate) -> bool:
        return _can_spend_charm(table, estate, 2) and bool(developments(table, estate))

    def use(self, table: Table, estate: Estate) -> None:
        move_charm(table, estate, -1)
        pay(estate, 2)
        estate.push(DEVELOP_STEP)


class Persuasion(Ability):
    """Once a round, on your turn: pay 1 Charm for an Automation step."""

    id, name, interest = "sakura-persuasion", "Persuasion", 3
    free_action = once_a_round = True

    def can_use(self, table: Table, estate: Estate) -> bool:
        return _can_spend_charm(table, estate) and bool(automations(table, estate))

    def use(self, table: Table, estate: Estate) -> None:
        move_charm(table, estate, -1)
        estate.push(AUTOMATE_STEP)


class GardenParty(Ability):
    """Once a round, on your turn: gain 1 Charm."""

    id, name, interest = "sakura-garden-party", "Garden Party", 3
    free_action = once_a_round = True

    def use(self, table: Table, estate: Estate) -> None:
        move_charm(table, estate, 1)


class TalkOfTheTown(Ability):
    """Income: 3 VP at Charm -2 or less, 1 VP from -1 to 3, and 7 VP at 4 or more."""

    id, name, interest = "sakura-talk-of-the-town", "Talk of the Town", 4

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": _by_charm(estate, 3, 1, 7)}


class Watermill(Ability):
    """Income: VP equal to your Charm, which is a loss if it is below 0."""

    id, name = "sakura-watermill", "Sakura's Third Watermill"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": estate.charm}


SAKURA = Character(
    "sakura",
    "Sakura",
    "A hostess, who trades on her Charm.",
    basic=Reputation(),
    cards=(Debut(), Novelty(), Admirers(), Favour(), Persuasion(), GardenParty(), TalkOfTheTown()),
    third_watermill=Watermill(),
)
