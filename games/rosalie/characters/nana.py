"""Nana, who employs Gardeners."""

from games.rosalie.ability import Ability, Character
from games.rosalie.counts import banded
from games.rosalie.rules.gains import GIFT_STEP, one_of
from games.rosalie.rules.improvements import hire
from games.rosalie.table import Estate, Table
from games.rosalie.terms import ELECTRICITY, GRAFT, JOB_FAIR, Bonus


class OpenDoor(Ability):
    """Once a round, on your turn: hire a Gardener free."""

    id, name = "nana-open-door", "Open Door"
    free_action = once_a_round = True

    def can_use(self, table: Table, estate: Estate) -> bool:
        return estate.hired < JOB_FAIR

    def use(self, table: Table, estate: Estate) -> None:
        hire(table, estate)


class Recruiter(Ability):
    """Whenever you hire, gain 6 Coins."""

    id, name, interest = "nana-recruiter", "Recruiter", 0

    def on_hire(self, table: Table, estate: Estate) -> None:
        estate.coins += 6


class BedAndBoard(Ability):
    """Your wages for 1, 2, 3 or 4 hired Gardeners are only 0, 1, 3 or 6 Coins."""

    id, name, interest = "nana-bed-and-board", "Bed and Board", 1

    def wage(self, estate: Estate, wage: int) -> int:
        return (0, 0, 1, 3, 6)[estate.hired]


class Training(Ability):
    """Your Gardeners give 2 more Care Points each."""

    id, name, interest = "nana-training", "Training", 1
    gardener_care = 2


class Errand(Ability):
    """Once a round, on your turn: send a Gardener for 3 Grafts or 3 Electricity."""

    id, name, interest = "nana-errand", "Errand", 2
    free_action = once_a_round = True

    def can_use(self, table: Table, estate: Estate) -> bool:
        return estate.gardeners > 0

    def use(self, table: Table, estate: Estate) -> None:
        estate.gardeners -= 1
        estate.push(one_of([GRAFT] * 3, [ELECTRICITY] * 3))


class GuidedWalks(Ability):
    """Gain 3 Coins for each Gardener who cares for your flowers."""

    id, name, interest = "nana-guided-walks", "Guided Walks", 2

    def on_care(self, table: Table, estate: Estate, gardeners: int) -> None:
        estate.coins += 3 * gardeners


class WelcomeGift(Ability):
    """Whenever you hire, you may take a Basic Flower from the Market free."""

    id, name, interest = "nana-welcome-gift", "Welcome Gift", 3

    def on_hire(self, table: Table, estate: Estate) -> None:
        estate.push(GIFT_STEP)


class LabourOfLove(Ability):
    """At the end: 18, 30 or 48 VP if your flowers' Care Costs add up to 10, 20 or 30."""

    id, name, interest = "nana-labour-of-love", "Labour of Love", 4

    def final_vp(self, estate: Estate) -> int:
        return banded(sum(flower.care for flower in estate.flowers), {10: 18, 20: 30, 30: 48})


class Watermill(Ability):
    """Income: 1 VP for each Gardener that you have hired."""

    id, name = "nana-watermill", "Nana's Third Watermill"

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {"vp": estate.hired}


NANA = Character(
    "nana",
    "Nana",
    "A head gardener, with the largest staff.",
    basic=OpenDoor(),
    cards=(
        Recruiter(),
        BedAndBoard(),
        Training(),
        Errand(),
        GuidedWalks(),
        WelcomeGift(),
        LabourOfLove(),
    ),
    third_watermill=Watermill(),
)
