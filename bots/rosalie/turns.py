"""The search of one turn, or of one decision at the end of a round.

It plays the rules' steps on the table directly, so the game never moves on to another seat.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bots.rosalie.appraisal import Appraiser
from bots.rosalie.evaluation import RosalieEvaluation
from bots.rosalie.options import Option, abilities_to_use, completions, extras, options, sequels
from bots.search import by_value
from engine import Move
from games.rosalie.rules.actions import ACTION_STEP, END
from games.rosalie.rules.skill_choice import CLAIM
from games.rosalie.rules.steps import DONE, play
from games.rosalie.table import Estate, Table
from games.rosalie.terms import Phase

RESTS = frozenset({"action", "close", "contracts", "income", "round-end", CLAIM})
"""The steps at which all that a move has paid for has been received."""
PAUSES = RESTS | {"collect", "take", "wild", "grow", "nudge", "sale"}
"""Those at which rival answers to the step before can be compared."""
ACTIONS = frozenset({"act", "copy", "research", "present"})
SAMENESS = 2.0
MOST_EXTRAS = 12


class Line(NamedTuple):
    moves: tuple[Move, ...]
    table: Table
    value: float = 0.0


def after(table: Table, seat: int, moves: Iterable[Move]) -> Table:
    """The table after these moves. It shares the rivals' estates with the one given."""
    estates = table.estates.copy()
    estate = estates[seat] = estates[seat].copy()
    table = replace(table, estates=estates)
    for move in moves:
        play(table, estate, move)
    return table


class Search:
    def __init__(self, evaluation: RosalieEvaluation, table: Table, seat: int, width: int) -> None:
        self.appraiser = Appraiser(evaluation, table, seat)
        self.table, self.seat, self.width = table, seat, width

    def turns(self, count: int = 1) -> list[Line]:
        """The best ways to play or finish the turn. With no row chosen yet, from any open row."""
        root = Line((), after(self.table, self.seat, ()))
        if self._step(root) == "row":
            root.table.phase = Phase.ACTIONS
            self._estate(root).steps = (ACTION_STEP,)
        lines = [self._valued(root)] if self._step(root) in RESTS else self._branches(root)
        if self._step(lines[0]) == "action":
            lines = self._branches(self._improved(max(lines, key=by_value), abilities_to_use))
        growing = lines
        while growing := self._likeliest([line for line in growing if self._step(line)]):
            growing = [
                longer
                for line in growing
                for longer in self._outcomes(line, sequels(line.table, self._estate(line)))
            ]
            lines = lines + growing
        best = [self._improved(line, extras) for line in _varied(lines, count)]
        closed = [
            Line((*line.moves, END), after(line.table, self.seat, [END]), line.value)
            if self._step(line)
            else line
            for line in best
        ]
        return sorted(closed, key=by_value, reverse=True)

    def contracts(self) -> Line:
        """The best run of completions."""
        best = self._valued(Line((), self.table))
        growing = [best]
        while growing:
            lines = [
                longer
                for line in growing
                if self._step(line) == "contracts"
                for longer in self._outcomes(line, completions(line.table, self._estate(line)))
            ]
            distinct = {round(line.value, 6): line for line in lines}.values()
            growing = sorted(distinct, key=by_value, reverse=True)[: self.width - 1]
            best = max([best, *growing], key=by_value)
        if self._step(best) != "contracts":
            return best
        return Line((*best.moves, DONE), after(best.table, self.seat, [DONE]), best.value)

    def decision(self) -> Line:
        """The best answer to the step at hand, and to those that it brings."""
        root = Line((), self.table)
        choices = options(self.table, self._estate(root))
        if len(choices) == 1:
            return self._played(root, choices[0])
        return max([self._settled(self._played(root, each)) for each in choices], key=by_value)

    def _likeliest(self, lines: Sequence[Line]) -> list[Line]:
        """Those that a repeat or a follow-up might make the best."""
        open_ended = [line for line in lines if self._estate(line).steps[-1].count]
        return _varied(open_ended, self.width)

    def _branches(self, line: Line) -> list[Line]:
        return self._outcomes(line, options(line.table, self._estate(line)))

    def _outcomes(self, line: Line, choices: Iterable[Option]) -> list[Line]:
        """Each option with each of its first choices, such as which flower. The rest is greedy."""
        found = []
        for option in choices:
            longer = self._played(line, option)
            if self._at_rest(longer):
                found.append(self._valued(longer))
            else:
                then = options(longer.table, self._estate(longer))
                if option[0].kind == "collect" and self._step(longer) != "collect":
                    found.append(self._settled(longer))
                else:
                    found += [self._settled(self._played(longer, each)) for each in then]
        return found

    def _settled(self, line: Line, stop: frozenset[str] = RESTS) -> Line:
        """Played greedily up to a step in `stop`, and valued."""
        while (step := self._step(line)) and step not in stop:
            lines = [self._played(line, each) for each in options(line.table, self._estate(line))]
            if len(lines) > 1:
                lines = [max([self._settled(each, PAUSES) for each in lines], key=by_value)]
            line = lines[0]
        return self._valued(line)

    def _improved(self, line: Line, offers: Callable[[Table, Estate], list[Option]]) -> Line:
        """With Free Actions added for as long as one helps."""
        for _ in range(MOST_EXTRAS):
            if not self._step(line):
                break
            lines = self._outcomes(line, offers(line.table, self._estate(line)))
            best = max(lines, key=by_value, default=line)
            if best.value <= line.value:
                break
            line = best
        return line

    def _played(self, line: Line, option: Option) -> Line:
        return Line(line.moves + option, after(line.table, self.seat, option))

    def _valued(self, line: Line) -> Line:
        return (
            line if line.value else Line(line.moves, line.table, self.appraiser.value(line.table))
        )

    def _estate(self, line: Line) -> Estate:
        return line.table.estates[self.seat]

    def _step(self, line: Line) -> str:
        steps = line.table.estates[self.seat].steps
        return steps[-1].kind if steps else ""

    def _at_rest(self, line: Line) -> bool:
        steps = line.table.estates[self.seat].steps
        return not steps or steps[-1].kind in RESTS


def _varied(lines: Sequence[Line], count: int) -> list[Line]:
    """The best lines, with a handicap for each better one that takes the same action."""
    taken: dict[Move | None, int] = {}
    ranked = []
    for line in sorted(lines, key=by_value, reverse=True):
        action = next((move for move in line.moves if move.kind in ACTIONS), None)
        taken[action] = taken.get(action, -1) + 1
        ranked.append((line.value - SAMENESS * taken[action], line))
    ranked.sort(key=lambda pair: -pair[0])
    return [line for _, line in ranked[:count]]
