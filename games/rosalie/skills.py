"""The nine Skill Tiles. A skill is an ability that any character can earn."""

from games.rosalie.ability import Ability
from games.rosalie.counts import banded, fragrance_sets
from games.rosalie.rules.gains import forgive_debt, gain, propose
from games.rosalie.rules.research import advance_marker
from games.rosalie.table import Estate, Table
from games.rosalie.terms import Bonus


class HeadStart(Ability):
    """At once, you may move 4 spaces along the Turn Order Track."""

    id, name = "head-start", "Head Start"

    def on_activate(self, table: Table, estate: Estate) -> None:
        propose(estate, self)

    def use(self, table: Table, estate: Estate) -> None:
        advance_marker(table, estate.seat, 4)


class Windfall(Ability):
    """At once, repay 1 Debt."""

    id, name, origin = "windfall", "Windfall", "house"

    def on_activate(self, table: Table, estate: Estate) -> None:
        forgive_debt(estate, 1)


class Perfumer(Ability):
    """Counts as any 2 fragrances."""

    id, name = "perfumer", "Perfumer"
    wild_fragrances = 2


class GreenFingers(Ability):
    """3 more Care Points every round."""

    id, name = "green-fingers", "Green Fingers"
    free_care = 3


class Engineer(Ability):
    """Income: VP equal to your Big Robots times your Small Robots."""

    id, name = "engineer", "Engineer"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": estate.big_robots * estate.small_robots}


class Bouquet(Ability):
    """Income: 4, 9 or 18 VP for 1, 2 or 3 sets of all four fragrances."""

    id, name = "bouquet", "Bouquet"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": banded(fragrance_sets(estate), {1: 4, 2: 9, 3: 18})}


class Collector(Ability):
    """Income: 2, 5 or 9 VP if your flowers show 3, 4 or 5 different Care Costs."""

    id, name = "collector", "Collector"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": banded(len({flower.care for flower in estate.flowers}), {3: 2, 4: 5, 5: 9})}


class Bookkeeper(Ability):
    """Once a round, on your turn: gain 3 Coins and repay 1 Interest."""

    id, name = "bookkeeper", "Bookkeeper"
    free_action = once_a_round = True

    def use(self, table: Table, estate: Estate) -> None:
        gain(table, estate, {"coins": 3, "repay_interest": 1}, "abilities", self.name)


class Cuttings(Ability):
    """Once a round, on your turn: gain any Basic Flower Tile."""

    id, name = "cuttings", "Cuttings"
    free_action = once_a_round = True

    def use(self, table: Table, estate: Estate) -> None:
        gain(table, estate, {"basic_tile": 1}, "abilities", self.name)


SKILLS = {
    skill.id: skill
    for skill in (
        HeadStart(),
        Windfall(),
        Perfumer(),
        GreenFingers(),
        Engineer(),
        Bouquet(),
        Collector(),
        Bookkeeper(),
        Cuttings(),
    )
}
