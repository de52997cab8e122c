"""Ichigo, who collects flowers. `Estate.counter` is the Coins on her portrait."""

from games.rosalie.ability import Ability, Character
from games.rosalie.characters.powered import Powered
from games.rosalie.counts import banded
from games.rosalie.rules.gains import AUTOMATE_STEP, DEVELOP_STEP, propose
from games.rosalie.rules.improvements import automations, developments
from games.rosalie.table import Estate, Table
from games.rosalie.terms import ELECTRICITY, SHOVEL, Bonus


class Savings(Ability):
    """Whenever you get a flower card, put a Coin on Ichigo. On your turn you may take them back,
    one at a time. Income: a Shovel if she holds 1, also 2 Electricity if 4, also 7 Coins if 7.
    """

    id, name = "ichigo-savings", "Savings"
    free_action = True

    def on_acquire_flower(self, table: Table, estate: Estate) -> None:
        estate.counter += 1

    def income(self, table: Table, estate: Estate) -> Bonus:
        saved = estate.counter
        return {SHOVEL: 1 * (saved >= 1), ELECTRICITY: 2 * (saved >= 4), "coins": 7 * (saved >= 7)}

    def can_use(self, table: Table, estate: Estate) -> bool:
        return estate.counter > 0

    def use(self, table: Table, estate: Estate) -> None:
        estate.counter -= 1
        estate.coins += 1


class Haggler(Ability):
    """Flowers cost 3 Coins less."""

    id, name, interest = "ichigo-haggler", "Haggler", 0

    def flower_price(self, price: int) -> int:
        return max(0, price - 3)


class Dividend(Ability):
    """Whenever you take a Coin back from Ichigo, gain 3 more."""

    id, name, interest = "ichigo-dividend", "Dividend", 1

    def on_free_action(self, table: Table, estate: Estate, used: Ability) -> None:
        if isinstance(used, Savings):
            estate.coins += 3


class RobotFund(Ability):
    """Whenever you unlock a Robot, put a Coin on Ichigo."""

    id, name, interest = "ichigo-robot-fund", "Robot Fund", 2

    def on_robot(self, table: Table, estate: Estate) -> None:
        estate.counter += 1


class GlassFund(Ability):
    """Whenever you take a Greenhouse, put 2 Coins on Ichigo."""

    id, name, interest = "ichigo-glass-fund", "Glass Fund", 2

    def on_greenhouse(self, table: Table, estate: Estate) -> None:
        estate.counter += 2


class DownPayment(Ability):
    """Once a round, as you take a Coin back from Ichigo, you may take a Garden Board or a
    Greenhouse.
    """

    id, name, interest = "ichigo-down-payment", "Down Payment", 3
    once_a_round = True

    def on_free_action(self, table: Table, estate: Estate, used: Ability) -> None:
        if isinstance(used, Savings):
            propose(estate, self)

    def can_use(self, table: Table, estate: Estate) -> bool:
        return bool(developments(table, estate))

    def use(self, table: Table, estate: Estate) -> None:
        estate.push(DEVELOP_STEP)


class Tinkerer(Powered):
    """Whenever you get a flower card, you may pay 1 Electricity for an Automation step."""

    id, name, interest = "ichigo-tinkerer", "Tinkerer", 3
    step = AUTOMATE_STEP

    def on_acquire_flower(self, table: Table, estate: Estate) -> None:
        propose(estate, self)

    def worth_asking(self, table: Table, estate: Estate) -> bool:
        return bool(automations(table, estate)) and super().worth_asking(table, estate)


class NestEgg(Ability):
    """Income: 1, 3 or 6 VP if Ichigo holds 3, 5 or 7 Coins."""

    id, name, interest = "ichigo-nest-egg", "Nest Egg", 4

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": banded(estate.counter, {3: 1, 5: 3, 7: 6})}


class Watermill(Ability):
    """Income: 1 VP for every 3 flowers in your garden."""

    id, name, origin = "ichigo-watermill", "Ichigo's Third Watermill", "house"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": len(estate.flowers) // 3}


ICHIGO = Character(
    "ichigo",
    "Ichigo",
    "A collector, who saves a Coin for every flower.",
    basic=Savings(),
    cards=(Haggler(), Dividend(), RobotFund(), GlassFund(), DownPayment(), Tinkerer(), NestEgg()),
    third_watermill=Watermill(),
    counter="Coins on Ichigo",
)
