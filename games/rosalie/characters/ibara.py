"""Ibara, who builds robots."""

from itertools import combinations

from games.rosalie.ability import Ability, Character, Cost
from games.rosalie.characters.powered import Powered
from games.rosalie.rules.gains import BUILD_STEP, one_of, propose
from games.rosalie.table import Estate, Table
from games.rosalie.terms import ALL_FEATURES, AUTOMATE, RESOURCES, Bonus


class Workshop(Ability):
    """You have an Electricity Supply of 3. A third Small Robot waits at the end of its track."""

    id, name = "ibara-workshop", "Workshop"
    electricity_supply = 3
    extra_small_robots = 1


class SpareParts(Ability):
    """Automate costs 3 Coins less."""

    id, name, interest = "ibara-spare-parts", "Spare Parts", 0

    def action_cost(self, estate: Estate, row: str, repeat: bool, cost: Cost) -> Cost:
        return Cost(cost.gardeners, max(0, cost.coins - 3)) if row == AUTOMATE else cost


class Salvage(Ability):
    """Whenever you unlock a Robot, gain 2 different Resources."""

    id, name, interest = "ibara-salvage", "Salvage", 1

    def on_robot(self, table: Table, estate: Estate) -> None:
        estate.push(one_of(*combinations(RESOURCES, 2)))


class Couriers(Ability):
    """Whenever you buy a flower, gain 1 Coin for each of your Robots."""

    id, name, interest = "ibara-couriers", "Couriers", 1

    def on_buy_flower(self, table: Table, estate: Estate) -> None:
        estate.coins += estate.robots


class FineTuning(Ability):
    """Your Small Robots give 1 more Care Point."""

    id, name, interest = "ibara-fine-tuning", "Fine Tuning", 2
    small_robot_care = 1


class RobotBuilders(Powered):
    """Whenever you unlock a Robot, you may pay 1 Electricity to build a Garden Feature free."""

    id, name, interest = "ibara-robot-builders", "Robot Builders", 3
    step = BUILD_STEP

    def on_robot(self, table: Table, estate: Estate) -> None:
        propose(estate, self)

    def worth_asking(self, table: Table, estate: Estate) -> bool:
        can_build = None in estate.features and len(estate.built) < ALL_FEATURES
        return can_build and super().worth_asking(table, estate)


class FullAutomation(Ability):
    """Income: 4 VP for each Automation Track that you have finished."""

    id, name, interest = "ibara-full-automation", "Full Automation", 3

    def income(self, table: Table, estate: Estate) -> Bonus:
        tracks = table.box.values.automation
        small = estate.small_track == tracks.small_length
        big = estate.big_track == len(tracks.big_care)
        return {"vp": 4 * (small + big)}


class HeatLamps(Ability):
    """Spring flowers that a Big Robot cares for bloom in Autumn too."""

    id, name, interest = "ibara-heat-lamps", "Heat Lamps", 4
    big_robots_force_bloom = True


class Watermill(Ability):
    """Income: 1 VP for each of your Big Robots."""

    id, name = "ibara-watermill", "Ibara's Third Watermill"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": estate.big_robots}


IBARA = Character(
    "ibara",
    "Ibara",
    "An inventor, whose robots tend the garden.",
    basic=Workshop(),
    cards=(
        SpareParts(),
        Salvage(),
        Couriers(),
        FineTuning(),
        RobotBuilders(),
        FullAutomation(),
        HeatLamps(),
    ),
    third_watermill=Watermill(),
)
