"""Beam search over one seat's turn, or over the cards that it could play in a rival's."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bots.barring import NOTHING, Barred
from bots.pollinators.value import PollinatorsValue
from bots.search import Budget, by_value
from engine import Move
from games.pollinators import actions
from games.pollinators.state import PollinatorsState
from games.pollinators.turn import END

ATTACKS = frozenset({"heat-wave", "cold-front", "pesticides"})

Candidates = Callable[[PollinatorsState, int], Iterator[Move]]


class Line(NamedTuple):
    moves: tuple[Move, ...]
    state: PollinatorsState
    """After the moves. The turn is not yet ended, so the luck of its draw plays no part."""
    value: float
    sure: int | None = None
    """If the line draws a card, how many moves reach that draw. The rest rely on its luck."""

    def plan(self, seat: int) -> list[Move]:
        if self.sure or seat != self.state.active:
            return list(self.moves[: self.sure])
        return [*self.moves, END]


@dataclass(frozen=True)
class Planner:
    """A bot that plays the best line that it finds on its sample."""

    value: PollinatorsValue
    width: int
    nodes: int
    shortlist: int = 1
    """How many of the best ways to tend its garden it tries its attacks on."""
    seconds: float = 0.2
    """Only a guard. Nodes are the limit, so that a seed gives the same game on any machine."""

    def __call__(
        self, state: PollinatorsState, seat: int, rng: Random, barred: Barred = NOTHING
    ) -> list[Move]:
        return self.lines(state, seat, barred)[0].plan(seat)

    def lines(self, state: PollinatorsState, seat: int, barred: Barred = NOTHING) -> list[Line]:
        """The shortlist, best first. Attacks come last, as planting hardly changes their worth."""
        search = _Search(self.value, seat, Budget(self.nodes, self.seconds), barred)
        root = Line((), state, self.value.leads([state], seat)[0])
        gardens = search.beam(root, _own_moves, self.width)[: self.shortlist]
        return _best_first([search.beam(line, _attacks, width=1)[0] for line in gardens])


@dataclass(frozen=True)
class _Search:
    value: PollinatorsValue
    seat: int
    budget: Budget
    barred: Barred

    def beam(self, root: Line, candidates: Candidates, width: int) -> list[Line]:
        """Every line that was valued, best first. With the budget spent, it goes on greedily."""
        lines, frontier = [root], [root]
        seen = {_key(root.state, self.seat)}
        while steps := self._expand(frontier, candidates, seen):
            values = self.value.leads([step.state for step in steps], self.seat)
            longer = [Line(s.moves, s.state, v, s.sure) for s, v in zip(steps, values, strict=True)]
            lines += longer
            frontier = _best_first(longer)[:width]
        return _best_first(lines)

    def _expand(
        self, frontier: list[Line], candidates: Candidates, seen: set[Hashable]
    ) -> list[Line]:
        steps: list[Line] = []
        for line in frontier:
            found = list(self._steps(line, candidates, seen))
            steps += found
            self.budget.nodes -= len(found)
            if steps and self.budget.spent:
                break
        return steps

    def _steps(self, line: Line, candidates: Candidates, seen: set[Hashable]) -> Iterator[Line]:
        for move in candidates(line.state, self.seat):
            if self.barred and move in self.barred:
                continue
            state = line.state.copy()
            state.perform(self.seat, move)
            if (key := _key(state, self.seat)) not in seen:
                seen.add(key)
                moves = (*line.moves, move)
                is_barrier = state.barriers > line.state.barriers
                yield Line(moves, state, 0, line.sure or (len(moves) if is_barrier else None))


def _best_first(lines: list[Line]) -> list[Line]:
    """Among equals the shorter stays first, so no card is played for nothing."""
    return sorted(lines, key=by_value, reverse=True)


def _key(state: PollinatorsState, seat: int) -> Hashable:
    """Equal for positions that the same moves reach in another order."""
    own = state.gardens[seat]
    laid_out = [(each.annuals, each.pollinators, each.sprayed) for each in state.gardens]
    return (state.step, state.points_left, own.hand, own.perennials, *laid_out)


def _own_moves(state: PollinatorsState, seat: int) -> Iterator[Move]:
    """Those that help the seat's own garden. They wait for its turn while it has one to come."""
    off_turn = seat != state.active
    if off_turn and state.turns_to_come(seat):
        return
    fewest: dict[str, int] = {}
    for move in state.legal_moves(seat):
        if move.kind in ("attract", "steal"):
            # No annual is spent where a perennial would do.
            if len(move.args) <= fewest.setdefault(move.args[0], len(move.args)):
                yield move
        elif move.kind == "discard":
            if state.turns_to_come(seat):
                yield move
        elif move is not END and move.kind not in ATTACKS:
            yield move


def _attacks(state: PollinatorsState, seat: int) -> Iterator[Move]:
    """Out of turn, a card is kept until its target's turn is at hand."""
    if ATTACKS.isdisjoint(state.gardens[seat].hand):
        return
    targets: Sequence[int] = range(state.seats)
    if seat != state.active:
        targets = (state.active, (state.active + 1) % state.seats)
    for move in actions.moves(state, seat):
        if move.kind in ATTACKS and move.args[0] in targets:
            yield move
