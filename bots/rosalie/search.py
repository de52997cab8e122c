"""What every search of Rosalie shares: lines of play, valued in batches.

A search plays the rules' steps on the table directly, so the game never moves on to another seat.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from bots.barring import Barred
from bots.rosalie.features.observer import Observer
from bots.rosalie.options import Option, options
from bots.search import by_value
from bots.value import ValueFunction
from engine import Move
from games.rosalie.rules.gains import activate
from games.rosalie.rules.skill_choice import CLAIM
from games.rosalie.rules.steps import play, settle
from games.rosalie.skills import SKILLS
from games.rosalie.table import Deck, Estate, Step, Table

RESTS = frozenset(
    {"action", "close", "collect", "care", "contracts", "show", "income", "round-end"}
)
"""The steps at which all that a move has paid for has been received."""
HABITS = frozenset({"take", "skill", "automate", "develop", "gift", "option", "build", "waive"})
"""Choices that come as a side effect. Each is weighed once, and then made alike in every line."""
NO_CARDS = Deck(())


@dataclass(slots=True)
class Line:
    moves: tuple[Move, ...]
    table: Table
    value: float = 0.0
    """The seat's expected final score, once `Search.valued` has been here."""
    is_valued: bool = False


def after(table: Table, seat: int, moves: Iterable[Move]) -> Table:
    """The table after these moves. It shares the rivals' estates with the one given."""
    estates = table.estates.copy()
    estate = estates[seat] = estates[seat].copy()
    table = replace(table, estates=estates)
    for move in moves:
        play(table, estate, move)
    return table


class Search:
    """One seat's choices from one position. It draws no card, so no line owes anything to luck."""

    def __init__(self, value: ValueFunction[Any], table: Table, seat: int, barred: Barred) -> None:
        self.value, self.seat, self.barred = value, seat, barred
        self.root = Line((), replace(table, decks=dict.fromkeys(table.decks, NO_CARDS)))
        self.observer = Observer(table, seat, barred)
        self.nodes = 0
        self._habits: dict[tuple[Step, tuple[Option, ...]], Option] = {}

    def estate(self, line: Line) -> Estate:
        return line.table.estates[self.seat]

    def step(self, line: Line) -> str:
        """The kind of decision at hand, if any."""
        steps = line.table.estates[self.seat].steps
        return steps[-1].kind if steps else ""

    def allowed(self, choices: Iterable[Option]) -> list[Option]:
        barred = self.barred
        return [each for each in choices if not (barred and any(m in barred for m in each))]

    def options(self, line: Line) -> list[Option]:
        """At least one answer to the decision at hand."""
        choices = options(line.table, self.estate(line))
        return (self.barred and self.allowed(choices)) or choices

    def played(self, line: Line, option: Option) -> Line:
        """With more moves. A claim to the last copy of a skill is taken to succeed."""
        table = after(line.table, self.seat, option)
        estate = table.estates[self.seat]
        if estate.steps and estate.steps[-1].kind == CLAIM:
            activate(table, estate, SKILLS[estate.pop().what])
            settle(table, estate)
        return Line(line.moves + option, table)

    def settled(self, line: Line, depth: int = 0) -> Line:
        """Played greedily to the next rest, or until only `depth` steps are left."""
        while len(steps := self.estate(line).steps) > depth and steps[-1].kind not in RESTS:
            choices = self.options(line)
            question = steps[-1], tuple(choices)
            if answer := choices[0] if len(choices) == 1 else self._habits.get(question):
                line = self.played(line, answer)
                continue
            lines = [self.settled(self.played(line, each), len(steps) - 1) for each in choices]
            line = self.best(lines)
            if steps[-1].kind in HABITS:
                self._habits[question] = next(
                    each for each, tried in zip(choices, lines, strict=True) if tried is line
                )
        return line

    def outcomes(self, line: Line, choices: Iterable[Option]) -> list[Line]:
        """Each allowed choice, settled."""
        return [self.settled(self.played(line, each)) for each in self.allowed(choices)]

    def answers(self, line: Line) -> list[Line]:
        """Each answer to the decision at hand, settled."""
        return [self.settled(self.played(line, each)) for each in self.options(line)]

    def valued(self, lines: Sequence[Line]) -> Sequence[Line]:
        """The same lines, after one call of the network for all that had no value."""
        if fresh := [line for line in lines if not line.is_valued]:
            self.nodes += len(fresh)
            features, banked = zip(*[self.observer.observe(e.table) for e in fresh], strict=True)
            for line, points, more in zip(fresh, banked, self.value.to_come(features), strict=True):
                line.value, line.is_valued = points + more, True
        return lines

    def best(self, lines: Sequence[Line]) -> Line:
        return lines[0] if len(lines) == 1 else max(self.valued(lines), key=by_value)

    def ranked(self, lines: Sequence[Line]) -> list[Line]:
        """Best first, with only one of those that have the same value."""
        distinct = {line.value: line for line in reversed(self.valued(lines))}
        return [distinct[value] for value in sorted(distinct, reverse=True)]
