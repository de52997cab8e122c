"""How rules are declared and run.

Each seat has a stack of steps. A `decision` lists the moves that answer one kind of step, and an
`effect` carries out one kind of move, popping and pushing steps as it goes. A `routine` is a step
with nothing to decide, which waits on the stack only so as to happen in its turn.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from engine.moves import Move, move
from games.rosalie.table import Estate, Step, Table

Choices: TypeAlias = Callable[[Table, Estate, Step], Sequence[Move]]
Routine: TypeAlias = Callable[[Table, Estate, Step], None]
Test: TypeAlias = Callable[[Table, Estate], bool]
E = TypeVar("E", bound=Callable[..., None])


class Decision(NamedTuple):
    choices: Choices
    automatic: bool
    skip_if: Test | None


DECISIONS: dict[str, Decision] = {}
ROUTINES: dict[str, Routine] = {}
EFFECTS: dict[str, Callable[..., None]] = {}

SKIP = move("skip")
DONE = move("done")


def decision(
    kind: str, *, automatic: bool = False, skip_if: Test | None = None
) -> Callable[[Choices], Choices]:
    """Declare a kind of step. An `automatic` one is not asked unless it has two answers."""

    def declare(choices: Choices) -> Choices:
        DECISIONS[kind] = Decision(choices, automatic, skip_if)
        return choices

    return declare


def routine(kind: str) -> Callable[[Routine], Routine]:
    def declare(run: Routine) -> Routine:
        ROUTINES[kind] = run
        return run

    return declare


def effect(kind: str) -> Callable[[E], E]:
    """Declare a kind of move. The function takes the table, the estate and the move's arguments."""

    def declare(run: E) -> E:
        EFFECTS[kind] = run
        return run

    return declare


def play(table: Table, estate: Estate, chosen: Move) -> None:
    """Carry out a move, and whatever follows from it for this seat."""
    EFFECTS[chosen.kind](table, estate, *chosen.args)
    settle(table, estate)


def settle(table: Table, estate: Estate) -> None:
    """Run the seat's steps until one needs a decision."""
    while estate.steps:
        step = estate.steps[-1]
        if step.kind in ROUTINES:
            ROUTINES[step.kind](table, estate, estate.pop())
            continue
        choices, automatic, skip_if = DECISIONS[step.kind]
        if skip_if and skip_if(table, estate):
            estate.pop()
        elif not automatic or len(moves := choices(table, estate, step)) > 1:
            return
        elif moves:
            EFFECTS[moves[0].kind](table, estate, *moves[0].args)
        else:
            estate.pop()


@effect("skip")
@effect("done")
def leave_step(table: Table, estate: Estate) -> None:
    estate.pop()
