"""What Ibara's Robot Builders and Ichigo's Tinkerer share."""

from games.rosalie.ability import Ability
from games.rosalie.rules.reach import could_get
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import ELECTRICITY


class Powered(Ability):
    """An option to pay 1 Electricity for a step."""

    step: Step

    def worth_asking(self, table: Table, estate: Estate) -> bool:
        return could_get(table, estate, ELECTRICITY)

    def can_use(self, table: Table, estate: Estate) -> bool:
        return estate.stock[ELECTRICITY] > 0

    def use(self, table: Table, estate: Estate) -> None:
        estate.stock[ELECTRICITY] -= 1
        estate.push(self.step)
