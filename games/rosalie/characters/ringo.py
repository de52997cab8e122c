"""Ringo, who lives by Contracts. `Estate.counter` is the Coins on her portrait."""

from games.rosalie.ability import Ability, Character
from games.rosalie.rules.contracts import FINISHED, movable
from games.rosalie.rules.gains import AUTOMATE_STEP, DEVELOP_STEP, forgive_debt, gain, pay
from games.rosalie.rules.improvements import developments
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import CONTRACT, Bonus


class Commission(Ability):
    """Whenever you fully complete a Contract, gain 6 Coins."""

    id, name = "ringo-commission", "Commission"

    def on_fully_complete(self, table: Table, estate: Estate) -> None:
        estate.coins += 6


class Deposit(Ability):
    """Whenever you take a Contract, gain 3 Coins."""

    id, name, interest = "ringo-deposit", "Deposit", 0

    def on_take_contract(self, table: Table, estate: Estate) -> None:
        estate.coins += 3


class LandDeal(Ability):
    """After a turn's Contract action, you may pay 3 Coins for a Garden Board or a Greenhouse."""

    id, name, interest = "ringo-land-deal", "Land Deal", 1
    follows = CONTRACT

    def can_use(self, table: Table, estate: Estate) -> bool:
        return estate.can_pay(3) and bool(developments(table, estate))

    def use(self, table: Table, estate: Estate) -> None:
        pay(estate, 3)
        estate.push(DEVELOP_STEP)


class BonusTiles(Ability):
    """Contract Bonus Tiles, which add to the ribbons of some slots."""

    def on_complete(self, table: Table, estate: Estate, slot: int) -> None:
        if slot in self.contract_tiles:
            gain(table, estate, table.box.values.contract_tiles[slot], "abilities", self.name)


class GoodCredit(BonusTiles):
    """A completion in the first slot also pays that slot's Bonus Tile, and puts a Coin on Ringo.
    Every third Coin clears them all and repays 1 Debt.
    """

    id, name, interest = "ringo-good-credit", "Good Credit", 2
    contract_tiles = (0,)

    def on_complete(self, table: Table, estate: Estate, slot: int) -> None:
        super().on_complete(table, estate, slot)
        if slot in self.contract_tiles:
            estate.counter = (estate.counter + 1) % 3
            if not estate.counter:
                forgive_debt(estate, 1)


class Regulars(BonusTiles):
    """A completion in the second or third slot also pays that slot's Bonus Tile."""

    id, name, interest = "ringo-regulars", "Regulars", 2
    contract_tiles = (1, 2)


class Handshake(Ability):
    """Once a round, on your turn: complete a Contract without tiles, for 3 Coins in place of its
    ribbon.
    """

    id, name, interest = "ringo-handshake", "Handshake", 3
    free_action = once_a_round = True

    def can_use(self, table: Table, estate: Estate) -> bool:
        return bool(movable(estate))

    def use(self, table: Table, estate: Estate) -> None:
        estate.push(Step("waive", count=3))


class Reinvestment(Ability):
    """Whenever you fully complete a Contract, take an Automation step."""

    id, name, interest = "ringo-reinvestment", "Reinvestment", 3

    def on_fully_complete(self, table: Table, estate: Estate) -> None:
        estate.push(AUTOMATE_STEP)


class Renown(Ability):
    """At the end, your fully completed Contracts score twice."""

    id, name, interest = "ringo-renown", "Renown", 4

    def final_vp(self, estate: Estate) -> int:
        return sum(contract.vp for contract in estate.contracts[FINISHED])


class Watermill(Ability):
    """Income: 1 VP for each fully completed Contract."""

    id, name, origin = "ringo-watermill", "Ringo's Third Watermill", "house"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": len(estate.contracts[FINISHED])}


RINGO = Character(
    "ringo",
    "Ringo",
    "A florist, who lives by her Contracts.",
    basic=Commission(),
    cards=(Deposit(), LandDeal(), GoodCredit(), Regulars(), Handshake(), Reinvestment(), Renown()),
    third_watermill=Watermill(),
    counter="Coins on Ringo",
)
