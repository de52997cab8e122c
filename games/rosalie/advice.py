"""The suggested answer to a book-keeping decision, for tables and standing orders."""

from collections.abc import Sequence

from engine import Move
from games.rosalie.garden import PLOT_NUMBERS, SITES
from games.rosalie.rules import income
from games.rosalie.rules.care_phase import AS_PLANNED, AS_SUGGESTED, NO_PLAN
from games.rosalie.rules.steps import DECISIONS
from games.rosalie.table import Estate, Table
from games.rosalie.terms import DEBT_PRICE, HYBRIDS, INTEREST_PRICE, LAST_ROUND

COINS_WORTH_KEEPING = 20


def suggestion(table: Table, estate: Estate) -> Move | None:
    """None where the decision is a matter of strategy."""
    if not estate.steps:
        return None
    step = estate.steps[-1]
    if step.kind not in ("care", "grow", "income", "round-end"):
        return None
    answers = DECISIONS[step.kind].choices(table, estate, step)
    if step.kind == "care":
        return AS_PLANNED if estate.plan != NO_PLAN and AS_PLANNED in answers else AS_SUGGESTED
    if step.kind == "grow":
        return _best_planting(table, answers) if None in estate.garden else None
    if step.kind == "income":
        return income.TAKE_COINS if needs_coins(table, estate) else income.TAKE_VP
    return max(answers, key=lambda end: _worth_of_keeping(estate, end))


def needs_coins(table: Table, estate: Estate) -> bool:
    """Whether Coins are short of what is owed, with a little over for the rounds to come."""
    owed = DEBT_PRICE * estate.debt + INTEREST_PRICE * estate.interest + income.wage(estate)
    return estate.coins < owed + COINS_WORTH_KEEPING * (table.round < LAST_ROUND)


def _best_planting(table: Table, plantings: Sequence[Move]) -> Move:
    """The finest flower, in the plot that most Special sites could touch."""

    def promise(planting: Move) -> tuple[int, int]:
        flower, plot = planting.args
        touching = [site for site in SITES if site.special and PLOT_NUMBERS[plot] in site.plots]
        return table.box.flowers[flower].vp, len(touching)

    return max(plantings, key=promise)


def _worth_of_keeping(estate: Estate, end: Move) -> tuple[int, int]:
    """Hybrids first, then tiles that a Contract asks for."""
    wanted = [colour for slot in estate.contracts[:-1] for c in slot for colour, _ in c.needs]
    return sum(tile in HYBRIDS for tile in end.args), sum(tile in wanted for tile in end.args)
