"""Turns, and the parts into which new information cuts them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeAlias

from bots.analysis.analyst import Analyst
from bots.policy import S
from engine import IllegalMove, Move, State


@dataclass
class Part(Generic[S]):
    """Moves that a seat made on the same information."""

    at: int
    state: S
    """The real position before them, secrets included."""
    follows_on: bool = False
    """Whether no rival has moved since the turn's previous part began."""
    moves: list[Move] = field(default_factory=list)


Turn: TypeAlias = list[Part[S]]


class TurnLog(Generic[S]):
    """Sorts one seat's moves into turns as a game is replayed."""

    def __init__(self, analyst: Analyst[S], seat: int) -> None:
        self.analyst, self.seat = analyst, seat
        self.turns: list[Turn[S]] = []
        self._key: Hashable = None
        self._rival_moved = False

    def add(self, at: int, state: S, mover: int, move: Move) -> None:
        """Note a move that is about to be made in this position."""
        if mover != self.seat:
            self._rival_moved = True
            return
        if (key := self.analyst.turn_of(state, mover)) is None:
            return
        if key != self._key:
            self.turns.append([Part(at, state.copy())])
            self._key, self._rival_moved = key, False
        elif self._knows_more(self.turns[-1][-1].state, state):
            self.turns[-1].append(Part(at, state.copy(), follows_on=not self._rival_moved))
            self._rival_moved = False
        self.turns[-1][-1].moves.append(move)

    def _knows_more(self, earlier: S, state: S) -> bool:
        if self._rival_moved:
            return state.barriers > earlier.barriers
        return self.analyst.has_news(earlier, state, self.seat)


def legal_move(state: State, seat: int, move_id: str) -> Move:
    """Return the move with this id, or raise IllegalMove with the engine's reason."""
    if seat in range(state.seats):
        for move in state.legal_moves(seat):
            if move.id == move_id:
                return move
    state.copy().apply(seat, move_id)
    raise IllegalMove(move_id)


def begin(analyst: Analyst[S], start: S, seat: int, moves: Iterable[Move]) -> S:
    """Return a copy in which a plan is played, until news comes or a move is no longer legal."""
    state = start.copy()
    for move in moves:
        if move not in state.legal_moves(seat):
            state = analyst.stand_in(state, seat)
        if move not in state.legal_moves(seat) or analyst.has_news(start, state, seat):
            break
        state.perform(seat, move)
    return state


def ids(moves: Iterable[Move]) -> tuple[str, ...]:
    return tuple(move.id for move in moves)
