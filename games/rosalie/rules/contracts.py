"""Taking Contracts, completing them, and the Award Track."""

from collections.abc import Sequence

from engine.moves import Move, move
from games.rosalie.box import Contract
from games.rosalie.rules.decks import refill_display
from games.rosalie.rules.gains import SKILL_STEP, check_milestone, gain, score, spend
from games.rosalie.rules.reach import within_reach
from games.rosalie.rules.steps import DONE, decision, effect, routine
from games.rosalie.table import Estate, Step, Table, replaced, without
from games.rosalie.terms import AWARD_OVERFLOW_VP, COLOURS, SLOT_SIZE, Bonus

SIGN_STEP = Step("sign")
CONTRACTS_STEP = Step("contracts")
FINISHED = 3
"""The bottom slot, where fully completed Contracts lie."""


@decision("sign")
def contracts_to_sign(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return [move("sign", contract.id) for contract in table.display]


@effect("sign")
def sign(table: Table, estate: Estate, contract_id: str) -> None:
    estate.pop()
    contract = table.box.contracts[contract_id]
    table.display = without(table.display, contract)
    estate.contracts = replaced(estate.contracts, 0, (*estate.contracts[0], contract))
    refill_display(table)
    for ability in estate.abilities:
        ability.on_take_contract(table, estate)


def slot_of(estate: Estate, contract: Contract) -> int:
    return next(slot for slot, held in enumerate(estate.contracts) if contract in held)


def next_slot(contract: Contract, slot: int) -> int:
    return slot + 1 if slot + 1 < len(contract.ribbons) else FINISHED


def movable(estate: Estate) -> list[Contract]:
    """The unfinished Contracts whose next slot has room."""
    return [
        contract
        for slot in range(FINISHED)
        for contract in estate.contracts[slot]
        if (below := next_slot(contract, slot)) == FINISHED
        or len(estate.contracts[below]) < SLOT_SIZE
    ]


def tiles_held(estate: Estate) -> int:
    return sum([estate.stock[colour] for colour in COLOURS])


def payable(estate: Estate, contract: Contract) -> bool:
    return estate.holds(contract.needs) and tiles_held(estate) >= contract.size


def _none_in_reach(table: Table, estate: Estate) -> bool:
    return not any(within_reach(estate, c.needs, c.wilds) for c in movable(estate))


@decision("contracts", skip_if=_none_in_reach)
def contracts_to_complete(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return [*[move("complete", c.id) for c in movable(estate) if payable(estate, c)], DONE]


@effect("complete")
def pay_for_contract(table: Table, estate: Estate, contract_id: str) -> None:
    contract = table.box.contracts[contract_id]
    spend(estate, contract.needs)
    estate.push(Step("ribbon", contract_id))
    estate.push(*[Step("wild", contract_id, left + 1) for left in range(contract.wilds)])


@decision("wild", automatic=True)
def tiles_for_wild(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    moves = [move("pay", colour) for colour in COLOURS if estate.stock[colour]]
    return moves[:1] if tiles_held(estate) == step.count else moves


@effect("pay")
def pay_wild(table: Table, estate: Estate, colour: str) -> None:
    estate.pop()
    estate.stock[colour] -= 1


@routine("ribbon")
def take_ribbon(table: Table, estate: Estate, step: Step) -> None:
    contract = table.box.contracts[step.what]
    complete(table, estate, contract, contract.ribbons[slot_of(estate, contract)])


@decision("waive", automatic=True)
def contracts_to_waive(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    """A completion that costs no tiles and pays `count` Coins in place of its ribbon."""
    return [move("waive", contract.id) for contract in movable(estate)]


@effect("waive")
def waive(table: Table, estate: Estate, contract_id: str) -> None:
    complete(table, estate, table.box.contracts[contract_id], {"coins": estate.pop().count})


def complete(table: Table, estate: Estate, contract: Contract, reward: Bonus) -> None:
    slot = slot_of(estate, contract)
    below = next_slot(contract, slot)
    slots = replaced(estate.contracts, slot, without(estate.contracts[slot], contract))
    estate.contracts = replaced(slots, below, (*slots[below], contract))
    gain(table, estate, reward, "contracts", contract.name)
    if slot == 0:
        _advance_award(table, estate)
    for ability in estate.abilities:
        ability.on_complete(table, estate, slot)
        if below == FINISHED:
            ability.on_fully_complete(table, estate)


def _advance_award(table: Table, estate: Estate) -> None:
    track = table.box.values.award
    if estate.award == track.end:
        score(table, estate, AWARD_OVERFLOW_VP, "awards", "Awards beyond the end of the track")
        return
    estate.award += 1
    if estate.award in track.skills:
        estate.push(SKILL_STEP)
    check_milestone(table, estate)
