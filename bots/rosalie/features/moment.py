"""How far a seat has come through the game, and the action boards that it will play on."""

from functools import cache
from typing import NamedTuple

from bots.value import packed
from games.rosalie.rules.actions import ACTION_STEP
from games.rosalie.rules.care_phase import CARE_STEP
from games.rosalie.rules.contracts import CONTRACTS_STEP
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import CYCLES, LAST_ROUND, ROWS, Phase

INCOME_STEP = Step("income")
CARE, CONTRACTS, SHOW, INCOME, CLEAN_UP = range(5)


class Moment(NamedTuple):
    round: int
    turns: int
    """The seat's turns in this round that have yet to take their action."""
    next: int
    """The first part of the round's end that is still to come, from CARE to CLEAN_UP."""

    @property
    def later_rounds(self) -> int:
        return LAST_ROUND - self.round


def awaits_action(table: Table, estate: Estate) -> bool:
    """Whether the seat has yet to act in this cycle."""
    return table.phase is Phase.ROWS or estate.seat in table.queue or ACTION_STEP in estate.steps


def moment_of(table: Table, estate: Estate) -> Moment:
    phase, steps, round = table.phase, estate.steps, table.round
    if phase is Phase.ACTIONS or phase is Phase.ROWS:
        return Moment(round, CYCLES[round] - table.cycle + awaits_action(table, estate), CARE)
    if phase is Phase.CARE:
        due = CARE if CARE_STEP in steps else CONTRACTS if CONTRACTS_STEP in steps else SHOW
    elif phase is Phase.SHOW:
        due = SHOW if steps or estate.seat in table.queue else INCOME
    else:
        due = INCOME if INCOME_STEP in steps else CLEAN_UP
    return Moment(round, 0, due)


def describe_moment(moment: Moment) -> dict[str, float]:
    round, turns = moment.round, moment.turns
    return {
        **{f"round {number}": round == number for number in CYCLES},
        **{f"{count} turns left this round": turns == count for count in range(3)},
        **{f"end of round, part {part}": moment.next >= part for part in range(1, CLEAN_UP + 1)},
        "autumn": round % 2 == 0,
        "later rounds": moment.later_rounds,
        "turns left this round": turns,
        "turns left": turns + sum(CYCLES[later] for later in CYCLES if later > round),
        "incomes left": moment.later_rounds + (moment.next <= INCOME),
    }


@cache
def moment_features(moment: Moment) -> bytes:
    return packed(describe_moment(moment))


def describe_boards(table: Table, estate: Estate, turns: int) -> dict[str, float]:
    """The rows that are closed to the seat's next two turns, and how many it could copy."""
    seat, boards = estate.seat, table.boards
    first = seat - (not awaits_action(table, estate)) if turns else seat
    features: dict[str, float] = {}
    for ahead in range(2):
        board = boards[first - ahead] if turns > ahead else {}
        for row in ROWS[:-1]:
            features[f"{row} taken, board {ahead}"] = row in board
        features[f"rows to copy, board {ahead}"] = sum(owner != seat for owner in board.values())
    return features
