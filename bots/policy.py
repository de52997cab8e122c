"""What a bot is, and how to make one from a rule that picks single moves."""

from collections.abc import Callable
from random import Random
from typing import Protocol, TypeAlias, TypeVar

from bots.barring import NOTHING, Barred
from engine import Move, State

S = TypeVar("S", bound=State)
S_contra = TypeVar("S_contra", bound=State, contravariant=True)

Policy: TypeAlias = Callable[[S, int, Random], Move]
"""Picks one move for a seat, and leaves the state alone."""

LONGEST_PLAN = 60


class Bot(Protocol[S_contra]):
    def __call__(
        self, state: S_contra, seat: int, rng: Random, barred: Barred = NOTHING
    ) -> list[Move]:
        """The seat's next moves. It may change `state`, a sample, and has no chance but `rng`."""


def stepwise(policy: Policy[S]) -> Bot[S]:
    """A bot that follows the policy up to the next barrier, and swaps a barred move at random."""

    def bot(state: S, seat: int, rng: Random, barred: Barred = NOTHING) -> list[Move]:
        barriers = state.barriers
        moves: list[Move] = []
        while state.barriers == barriers and seat in state.to_act() and len(moves) < LONGEST_PLAN:
            move = policy(state, seat, rng)
            if move in barred:
                move = rng.choice(barred.allowed(state.legal_moves(seat)))
            moves.append(move)
            state.perform(seat, move)
        return moves

    return bot


def at_random(state: State, seat: int, rng: Random) -> Move:
    return rng.choice(state.legal_moves(seat))
