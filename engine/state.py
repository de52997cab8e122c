"""The interface of a game in progress."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self, TypeAlias

from engine.guide import Event, Guide, OrderStep
from engine.moves import IllegalMove, Move
from engine.results import Result

JSON: TypeAlias = dict[str, Any]


class State(ABC):
    """A position. Seats count from 0; as a viewer, seat None is a spectator."""

    __slots__ = ("barriers", "log", "round", "seats", "turn")

    seats: int
    round: int
    """From 1; 0 during set-up."""
    turn: int
    """Rises when a new turn or simultaneous stretch begins. Clocks add their increment by it."""
    barriers: int
    """Rises when a move crosses a barrier, which undo cannot cross back.

    A barrier is a reveal, the end of a turn or stretch, an off-turn card, or limited stock taken
    during a simultaneous stretch. Between barriers, different seats' moves commute.
    """
    log: list[Event] | None
    """Set it to a list to collect events. None, as in every copy, builds no text."""

    @abstractmethod
    def to_act(self) -> list[int]:
        """The seats being waited for, in seat order. Empty once the game is over."""

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[Move]:
        """What the seat may do. A seat that is not waited for may have moves too."""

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
        """Why this is no legal move, from what the seat may know. The id can be any text."""

    @abstractmethod
    def view(self, seat: int | None) -> JSON:
        """What the viewer may see. It names cards by their ids in `Game.catalogue`."""

    def view_from(self, public: JSON, seat: int) -> JSON:
        """The same as `view(seat)`. It may share parts of `public`, the spectator's view."""
        return self.view(seat)

    def view_since(self, public: JSON, earlier: Self) -> JSON:
        """The same as `view(None)`. It may share parts of `public`, which is that of `earlier`."""
        return self.view(None)

    @abstractmethod
    def guide(self, seat: int | None) -> Guide:
        """The viewer's choices in words. ``{2}`` in its text stands for the name of seat 2."""

    def follow(self, seat: int, order: str) -> OrderStep:
        """The next step of an order from `Guide.orders`, whose id holds all its conditions."""
        return OrderStep(over=True, notice="This game has no standing orders.")

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def sample(self, seat: int | None, seed: int) -> Self:
        """A copy in which all that the viewer cannot know is drawn afresh from `seed`."""

    @abstractmethod
    def result(self) -> Result | None:
        """None until the game is over."""

    @abstractmethod
    def dump(self) -> JSON:
        """The whole position, secrets included, with its "game", "format" and "edition"."""
