"""What a bot is, and how to make one from a rule that picks single moves."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias, TypeVar

from engine import Move, State

S = TypeVar("S", bound=State)

Bot: TypeAlias = Callable[[S, int, Random], list[Move]]
"""Given a sample that it may change, a seat and its only source of chance: the next moves."""
Policy: TypeAlias = Callable[[S, int, Random], Move]
"""The same, but it picks one move and leaves the state alone."""

LONGEST_PLAN = 60


def stepwise(policy: Policy[S]) -> Bot[S]:
    """A bot that follows the policy up to the next barrier."""

    def bot(state: S, seat: int, rng: Random) -> list[Move]:
        barriers = state.barriers
        moves: list[Move] = []
        while state.barriers == barriers and seat in state.to_act() and len(moves) < LONGEST_PLAN:
            moves.append(policy(state, seat, rng))
            state.perform(seat, moves[-1])
        return moves

    return bot


def at_random(state: State, seat: int, rng: Random) -> Move:
    return rng.choice(state.legal_moves(seat))
