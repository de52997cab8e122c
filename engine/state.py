"""The interface of a game in progress."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self, TypeAlias

from engine.guide import Event, Guide, OrderStep
from engine.moves import IllegalMove, Move
from engine.results import Points, Result

JSON: TypeAlias = dict[str, Any]
"""A JSON object."""


class State(ABC):
    """A position. Seats count from 0; as a viewer, seat None is a spectator."""

    __slots__ = ("barriers", "log", "round", "seats", "turn")

    seats: int
    """The number of players."""
    round: int
    """From 1; 0 during set-up."""
    turn: int
    """Incremented when a turn or simultaneous phase begins, which is when clocks gain time."""
    barriers: int
    """Incremented when a move crosses a barrier, which undo cannot cross back.

    A barrier is a reveal, the end of a turn or phase, an off-turn card, or limited stock taken
    during a simultaneous phase. Between barriers, different seats' moves commute.
    """
    log: list[Event] | None
    """A list that collects events. None, the default and the value in a copy, turns that off."""

    @abstractmethod
    def to_act(self) -> list[int]:
        """Return the seats being waited for, in seat order. Empty once the game is over."""

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[Move]:
        """Return what the seat may do. A seat that is not waited for may have moves too."""

    def off_turn_seats(self) -> list[int]:
        """Return the seats that are not waited for, but could affect the turn in progress."""
        waited_for = self.to_act()
        return [s for s in range(self.seats) if s not in waited_for and self.legal_moves(s)]

    def apply(self, seat: int, move: Move | str) -> None:
        """Make a move, given as itself or its id, or raise IllegalMove and change nothing."""
        if type(seat) is not int or not 0 <= seat < self.seats:
            raise IllegalMove(f"There is no seat {seat!r} in this game.")
        legal = self.legal_moves(seat)
        if move in legal:
            return self.perform(seat, move)  # type: ignore[arg-type]
        for candidate in legal:
            if candidate.id == move:
                return self.perform(seat, candidate)
        if not self.to_act():
            raise IllegalMove("The game is over.")
        raise IllegalMove(self.objection(seat, move.id if isinstance(move, Move) else str(move)))

    @abstractmethod
    def perform(self, seat: int, move: Move) -> None:
        """Make a move that came from `legal_moves`, unchecked."""

    @abstractmethod
    def objection(self, seat: int, move_id: str) -> str:
        """Return why a move is illegal, revealing nothing hidden. `move_id` may be any text."""

    @abstractmethod
    def view(self, seat: int | None) -> JSON:
        """Return what the viewer may see. It names cards by their ids in `Game.catalogue`."""

    def view_from(self, public: JSON, seat: int) -> JSON:
        """Return `view(seat)`, perhaps faster by reusing `public`, the spectator's view."""
        return self.view(seat)

    def view_since(self, public: JSON, earlier: Self) -> JSON:
        """Return `view(None)`, perhaps faster by reusing `public`, the view of `earlier`."""
        return self.view(None)

    @abstractmethod
    def guide(self, seat: int | None) -> Guide:
        """Return the viewer's choices in words, where ``{2}`` stands for the name of seat 2."""

    def follow(self, seat: int, order: str) -> OrderStep:
        """Return what a standing order should do now. `order` is an id from `Guide.orders`."""
        return OrderStep(over=True, notice="This game has no standing orders.")

    def can_plan(self, seat: int) -> bool:
        """Return whether the seat is waiting, with a decision to come that it may plan now."""
        return False

    def rehearsal(self, seat: int) -> "State":
        """Return a copy at the seat's next decision, as if the others did nothing until then.

        Call it only if `can_plan`. No move made in the copy may show the seat anything hidden.
        """
        raise NotImplementedError

    @abstractmethod
    def copy(self) -> Self:
        """Return an independent copy, with logging off."""

    @abstractmethod
    def sample(self, seat: int | None, seed: int) -> Self:
        """Return a copy in which everything hidden from the seat is randomised from `seed`."""

    @abstractmethod
    def result(self) -> Result | None:
        """Return the outcome, or None until the game is over."""

    def trace(self, seat: int) -> Sequence[Points]:
        """Return the source of every point that the seat would score if the game ended now.

        Like a dump, it may hold secrets until the game is over. It is empty in a game that does
        not trace its points.
        """
        return ()

    @abstractmethod
    def dump(self) -> JSON:
        """Return the whole position, secrets included, with its "game", "format" and "edition"."""
