"""Beam search over one seat's whole turn."""

from collections.abc import Hashable
from dataclasses import dataclass
from operator import attrgetter
from random import Random
from time import thread_time
from typing import Generic

from bots.barring import NOTHING, Barred
from bots.evaluation import Evaluation
from bots.policy import LONGEST_PLAN, S
from engine import Move

by_value = attrgetter("value")


class Budget:
    """Counts nodes, so that a seed gives the same game on any machine. Time is only a guard."""

    def __init__(self, nodes: int, seconds: float) -> None:
        self.nodes = nodes
        self.deadline = thread_time() + seconds

    @property
    def spent(self) -> bool:
        return self.nodes <= 0 or thread_time() > self.deadline


@dataclass(slots=True)
class Line(Generic[S]):
    moves: tuple[Move, ...]
    state: S
    """The position that was valued."""
    value: float
    sure: int | None = None
    """How many of the moves reach the first barrier. The rest rely on the sample's luck."""

    def plan(self) -> list[Move]:
        return list(self.moves[: self.sure])


def beam(
    evaluation: Evaluation[S],
    root: S,
    seat: int,
    width: int,
    budget: Budget,
    barred: Barred = NOTHING,
) -> list[Line[S]]:
    """Ways to play the seat's turn, best first. With the budget spent, it finishes greedily.

    A seat that is not waited for may stop anywhere, and so may do nothing.
    """
    waited_for = seat in root.to_act()
    frontier = [Line((), root, evaluation.value(root, seat))]
    finished: list[Line[S]] = []
    seen: set[Hashable] = {evaluation.key(root, seat)}
    for _ in range(LONGEST_PLAN):
        if not waited_for:
            finished += frontier
        growing: list[Line[S]] = []
        for line in frontier:
            for move in barred.allowed(evaluation.candidates(line.state, seat)):
                moves = (*line.moves, move)
                if evaluation.closes(move):
                    finished.append(Line(moves, line.state, line.value, line.sure))
                    continue
                budget.nodes -= 1
                state = line.state.copy()
                state.perform(seat, move)
                goes_on = state.turn == root.turn and (seat in state.to_act()) == waited_for
                if goes_on:
                    if (key := evaluation.key(state, seat)) in seen:
                        continue
                    seen.add(key)
                sure = line.sure or (len(moves) if state.barriers > root.barriers else None)
                longer = Line(moves, state, evaluation.value(state, seat), sure)
                (growing if goes_on else finished).append(longer)
        if not growing:
            break
        frontier = sorted(growing, key=by_value, reverse=True)[: 1 if budget.spent else width]
    return sorted(finished or frontier, key=by_value, reverse=True)


@dataclass(frozen=True)
class Beam(Generic[S]):
    """A bot that plays the best line that it finds on its sample."""

    evaluation: Evaluation[S]
    width: int
    nodes: int
    seconds: float

    def __call__(self, state: S, seat: int, rng: Random, barred: Barred = NOTHING) -> list[Move]:
        return self.lines(state, seat, barred)[0].plan()

    def lines(self, state: S, seat: int, barred: Barred = NOTHING) -> list[Line[S]]:
        budget = Budget(self.nodes, self.seconds)
        return beam(self.evaluation, state, seat, self.width, budget, barred)
