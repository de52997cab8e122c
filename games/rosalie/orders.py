"""Standing orders: decisions that a player may leave in advance, for the present round only.

An order's id names its kind, its round and its other conditions, as in ``row 3 2 develop``.
"""

from collections.abc import Callable, Iterator

from engine import Move, Offer, OrderStep
from games.rosalie.advice import suggestion
from games.rosalie.rules import actions, contracts, flower_show
from games.rosalie.rules.care_advice import suggested_plan
from games.rosalie.rules.care_phase import AS_SUGGESTED, CARE_STEP
from games.rosalie.rules.skill_choice import CLAIM
from games.rosalie.rules.steps import DECISIONS, DONE
from games.rosalie.table import Estate, Table
from games.rosalie.terms import CYCLES, HYBRIDS, PRESENT, PRESENT_GARDENERS, ROWS, Phase

WAIT = OrderStep()
SPENT = OrderStep(over=True)
BEFORE_CARE = (Phase.ROWS, Phase.ACTIONS)


def _lapse(notice: str) -> OrderStep:
    return OrderStep(over=True, notice=notice)


def offers(table: Table, estate: Estate) -> Iterator[Offer]:
    round, phase = table.round, table.phase
    if phase is Phase.ACTIONS and table.cycle < CYCLES[round]:
        for row in actions.open_rows(table.boards[estate.seat - 1]):
            if row != PRESENT or _can_present(table, estate):
                label = f"Next cycle, choose the {row.title()} row"
                yield Offer(f"row {round} {table.cycle + 1} {row}", label, tray="Next row")
    if phase in BEFORE_CARE:
        detail = "Unless a flower would wither. Contracts come next, and have their own order."
        yield Offer(f"care {round}", "Care for my garden as suggested", detail)
    if phase in BEFORE_CARE or CARE_STEP in estate.steps:
        label = "Complete all the Contracts that I can"
        detail = "With the tiles in hand: no harvest or swap. It stops at a reward to choose."
        yield Offer(f"contracts {round} all", label, detail, tray="Contracts")
        yield Offer(f"contracts {round} none", "Complete no Contracts", tray="Contracts")
    if phase in (*BEFORE_CARE, Phase.CARE) or (phase is Phase.SHOW and estate.seat in table.queue):
        detail = "Unless someone uses Present to move a buyer first."
        yield Offer(f"pass {round} {table.nudges}", "Pass at this Flower Show", detail)
    if phase in (*BEFORE_CARE, Phase.CARE, Phase.SHOW):
        detail = (
            "Plants seedlings, takes Coins while they are short of your debts and otherwise VP, "
            "and keeps your best tiles. It repays nothing before the last round, "
            "and stops if a seedling would wither."
        )
        yield Offer(f"income {round}", "Take my income as suggested", detail)


def follow(table: Table, estate: Estate, order: str) -> OrderStep:
    kind, _, rest = order.partition(" ")
    round, _, terms = rest.partition(" ")
    if kind not in FOLLOWERS:
        return _lapse("There is no such standing order.")
    if round != str(table.round) or table.phase is Phase.OVER:
        return _lapse("Your order was for another round.") if kind in ("row", "care") else SPENT
    return FOLLOWERS[kind](table, estate, terms)


def _can_present(table: Table, estate: Estate) -> bool:
    return estate.gardeners + estate.recruits >= PRESENT_GARDENERS[1] and bool(
        flower_show.buyers_in_reach(table, estate)
    )


def _follow_row(table: Table, estate: Estate, terms: str) -> OrderStep:
    cycle, _, row = terms.partition(" ")
    if cycle == str(table.cycle) and estate.row:
        return SPENT
    if row == PRESENT and not _can_present(table, estate):
        return _lapse("You could no longer Present, so choose your row again.")
    if table.phase is Phase.ACTIONS and cycle == str(table.cycle + 1):
        return WAIT
    if table.phase is not Phase.ROWS or cycle != str(table.cycle) or row not in ROWS:
        return _lapse("The cycle for which you chose a row has passed.")
    if row in table.boards[estate.seat]:
        return _lapse(f"The {row.title()} row is taken, so choose another.")
    return OrderStep(actions.PICK[row], over=True)


def _follow_care(table: Table, estate: Estate, terms: str) -> OrderStep:
    if table.phase in BEFORE_CARE:
        return WAIT
    if CARE_STEP not in estate.steps:
        return SPENT
    if suggested_plan(table, estate).given_up:
        return _lapse("A flower would wither, so this round's care is left to you.")
    return OrderStep(AS_SUGGESTED, over=True) if estate.steps[-1] == CARE_STEP else WAIT


def _follow_contracts(table: Table, estate: Estate, terms: str) -> OrderStep:
    if table.phase in BEFORE_CARE or CARE_STEP in estate.steps:
        return WAIT
    if contracts.CONTRACTS_STEP not in estate.steps:
        return SPENT
    step = estate.steps[-1]
    if step.kind == CLAIM:
        return WAIT
    if step.kind not in ("contracts", "wild"):
        return _lapse("You have a reward to choose, so the rest of your Contracts are left to you.")
    moves = DECISIONS[step.kind].choices(table, estate, step)
    if step.kind == "wild":
        return OrderStep(min(moves, key=lambda payment: _worth_of_tile(estate, payment)))
    if terms == "all" and moves[0] is not DONE:
        return OrderStep(moves[-2])  # The furthest along, which frees its slot for another.
    return OrderStep(DONE, over=True)


def _worth_of_tile(estate: Estate, payment: Move) -> tuple[bool, int]:
    """Basic tiles are spent first, and among them what the Contracts need least."""
    (colour,) = payment.args
    needed = sum(dict(contract.needs).get(colour, 0) for contract in contracts.movable(estate))
    return colour in HYBRIDS, needed - estate.stock[colour]


def _follow_pass(table: Table, estate: Estate, terms: str) -> OrderStep:
    if table.phase is Phase.INCOME:
        return SPENT
    if terms != str(table.nudges):
        return _lapse(
            "A buyer has been moved since you chose to pass, so look at the prices again."
        )
    at_show = table.phase is Phase.SHOW and estate.steps
    return OrderStep(flower_show.PASS, over=True) if at_show else WAIT


def _follow_income(table: Table, estate: Estate, terms: str) -> OrderStep:
    if table.phase is not Phase.INCOME:
        return WAIT
    if not estate.steps:
        return SPENT
    kinds = [step.kind for step in estate.steps]
    if kinds[-1] == CLAIM:
        return WAIT
    if "wither" in kinds and len(estate.seedlings[0]) > estate.garden.count(None):
        return _lapse("A seedling has no plot and would wither, so your income is left to you.")
    if move := suggestion(table, estate):
        return OrderStep(move)
    return _lapse("You have a reward to choose, so the rest of your income is left to you.")


FOLLOWERS: dict[str, Callable[[Table, Estate, str], OrderStep]] = {
    "row": _follow_row,
    "care": _follow_care,
    "contracts": _follow_contracts,
    "pass": _follow_pass,
    "income": _follow_income,
}
