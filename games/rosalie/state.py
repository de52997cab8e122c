"""A game of Rosalie behind the engine's interface."""

from collections.abc import Sequence
from typing import Any, Self

from engine import JSON, Guide, Move, OrderStep, Points, Result, State
from games.rosalie import orders, rehearsal, saving, secrecy
from games.rosalie.box import Box
from games.rosalie.rules import rounds, scoring, steps
from games.rosalie.table import Table
from games.rosalie.terms import Phase
from games.rosalie.view import view, view_from, view_since
from games.rosalie.words import guide, narration, obstacles


class RosalieState(State):
    __slots__ = ("_legal", "table")

    def __init__(self, table: Table) -> None:
        self.table = table
        self.seats = len(table.estates)
        self.log = None
        self.refresh()

    def refresh(self) -> None:
        """Catch up with a change to `table`."""
        table = self.table
        self.round, self.turn, self.barriers = table.round, table.turn, table.barriers
        self._legal: dict[int, Sequence[Move]] = {}

    def to_act(self) -> list[int]:
        return rounds.waited_for(self.table)

    def legal_moves(self, seat: int) -> Sequence[Move]:
        moves = self._legal.get(seat)
        if moves is None:
            moves = self._legal[seat] = rounds.moves_of(self.table, self.table.estates[seat])
        return moves

    def off_turn_seats(self) -> list[int]:
        """A seat that has chosen its row may change it, but that affects nobody yet."""
        return []

    def perform(self, seat: int, move: Move) -> None:
        table = self.table
        table.log = self.log
        play = steps.play if self.log is None else narration.play_and_tell
        play(table, table.estates[seat], move)
        rounds.proceed(table)
        self.refresh()

    def objection(self, seat: int, move_id: str) -> str:
        return obstacles.objection(self.table, self.table.estates[seat], move_id)

    def view(self, seat: int | None) -> JSON:
        return view(self.table, seat)

    def view_from(self, public: JSON, seat: int) -> JSON:
        return view_from(public, self.table, seat)

    def view_since(self, public: JSON, earlier: Self) -> JSON:
        return view_since(public, self.table, earlier.table)

    def guide(self, seat: int | None) -> Guide:
        return guide.guide(self.table, seat)

    def follow(self, seat: int, order: str) -> OrderStep:
        return orders.follow(self.table, self.table.estates[seat], order)

    def can_plan(self, seat: int) -> bool:
        return rehearsal.can_plan(self.table, seat)

    def rehearsal(self, seat: int) -> Self:
        return type(self)(rehearsal.next_decision(self.table, seat))

    def copy(self) -> Self:
        return type(self)(self.table.copy())

    def sample(self, seat: int | None, seed: int) -> Self:
        return type(self)(secrecy.sample(self.table, seat, seed))

    def result(self) -> Result | None:
        return scoring.final_result(self.table) if self.table.phase is Phase.OVER else None

    def trace(self, seat: int) -> list[Points]:
        return scoring.trace(self.table, self.table.estates[seat])

    def dump(self) -> JSON:
        return saving.dump(self.table)

    def __reduce__(self) -> tuple[Any, ...]:
        """Abilities are told apart by identity, so a pickle goes by way of their ids."""
        return _unpickle, (self.dump(), self.table.box)


def _unpickle(saved: JSON, box: Box) -> RosalieState:
    return RosalieState(saving.load(saved, box))
