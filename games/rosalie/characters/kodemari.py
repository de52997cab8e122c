"""Kodemari, who builds Garden Features."""

from games.rosalie.ability import Ability, Character, Cost
from games.rosalie.garden import SITES
from games.rosalie.rules.gains import DEVELOP_STEP, forgive_debt, one_of
from games.rosalie.rules.improvements import developments
from games.rosalie.table import Estate, Table
from games.rosalie.terms import CONSTRUCT, ELECTRICITY, GRAFT, UNIQUE_FEATURES, Bonus


class MasterBuilder(Ability):
    """Your second Construct in a turn needs no Gardener, and costs 4 Coins less."""

    id, name = "kodemari-master-builder", "Master Builder"

    def action_cost(self, estate: Estate, row: str, repeat: bool, cost: Cost) -> Cost:
        return Cost(0, max(0, cost.coins - 4)) if row == CONSTRUCT and repeat else cost


class Rebate(Ability):
    """Whenever you build a Garden Feature, gain 2 Coins."""

    id, name, interest = "kodemari-rebate", "Rebate", 0

    def on_build(self, table: Table, estate: Estate) -> None:
        estate.coins += 2


class Offcuts(Ability):
    """Whenever you build a Garden Feature, gain a Graft or 1 Electricity."""

    id, name, interest = "kodemari-offcuts", "Offcuts", 1

    def on_build(self, table: Table, estate: Estate) -> None:
        estate.push(one_of([GRAFT], [ELECTRICITY]))


class OwnQuarry(Ability):
    """From your fifth Garden Feature on, building costs no Coins."""

    id, name, interest = "kodemari-own-quarry", "Own Quarry", 2

    def action_cost(self, estate: Estate, row: str, repeat: bool, cost: Cost) -> Cost:
        return Cost(cost.gardeners, 0) if row == CONSTRUCT and len(estate.built) >= 4 else cost


class HeritageGrant(Ability):
    """Repay 1 Debt when you have built 3 kinds of Garden Feature, and 3 more when you have 6."""

    id, name, interest = "kodemari-heritage-grant", "Heritage Grant", 2

    def on_build(self, table: Table, estate: Estate) -> None:
        """`Estate.counter` remembers the highest threshold that has paid."""
        for kinds, debt in ((3, 1), (6, 3)):
            if estate.counter < kinds <= len(set(estate.built)):
                estate.counter = kinds
                forgive_debt(estate, debt)


class Landscaper(Ability):
    """After a turn's Construct, you may pay a Graft for a Garden Board or a Greenhouse."""

    id, name, interest = "kodemari-landscaper", "Landscaper", 3
    follows = CONSTRUCT

    def can_use(self, table: Table, estate: Estate) -> bool:
        return bool(estate.stock[GRAFT] and developments(table, estate))

    def use(self, table: Table, estate: Estate) -> None:
        estate.stock[GRAFT] -= 1
        estate.push(DEVELOP_STEP)


class GrandTour(Ability):
    """Income: 1 VP for each kind of Garden Feature that you have built."""

    id, name, interest = "kodemari-grand-tour", "Grand Tour", 3

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": len(set(estate.built))}


class Shelter(Ability):
    """Flowers that touch this card's feature need 2 less care."""

    id, name, interest = "kodemari-shelter", "Shelter", 4

    def care_cost(self, estate: Estate, plot: int, cost: int) -> int:
        feature = UNIQUE_FEATURES[estate.cards.index(self)]
        return max(0, cost - 2) if plot in SITES[estate.features.index(feature)].plots else cost


class Watermill(Ability):
    """Income: 1 VP for every 2 Garden Features that you have built."""

    id, name = "kodemari-watermill", "Kodemari's Third Watermill"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": len(estate.built) // 2}


KODEMARI = Character(
    "kodemari",
    "Kodemari",
    "An architect, who fills her garden with features.",
    basic=MasterBuilder(),
    cards=(Rebate(), Offcuts(), OwnQuarry(), HeritageGrant(), Landscaper(), GrandTour(), Shelter()),
    third_watermill=Watermill(),
)
