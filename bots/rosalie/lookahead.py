"""The strongest bot: a beam search over its next several turns, through the end of the round."""

from dataclasses import dataclass
from typing import NamedTuple

from bots.rosalie.course import row_for, turn_taken
from bots.rosalie.player import Player
from bots.rosalie.turns import Line, Search
from bots.search import Budget, by_value
from games.rosalie.table import Table
from games.rosalie.terms import Phase

HOPELESS = 9.0
"""A turn that looks this many VP worse than the best is not followed."""
BRANCHES = 3
SAMENESS = 2.0


class Path(NamedTuple):
    first: int
    """Which of the present turn's lines it began with."""
    before: Table
    line: Line
    """Its latest turn, which was searched from `before`."""
    value: float


@dataclass(frozen=True)
class Planner(Player):
    """Follows its best few turns onwards, and plays the one that leads furthest."""

    paths: int
    depth: int
    nodes: int
    seconds: float

    def turn(self, table: Table, seat: int) -> Line:
        budget = Budget(self.nodes, self.seconds)
        lines = self._turns(table, seat, budget, self.paths)
        lines = [line for line in lines if line.value > lines[0].value - HOPELESS]
        paths = [Path(first, table, line, line.value) for first, line in enumerate(lines)]
        for _ in range(self.depth):
            if len({self._choice(lines[path.first], table, seat) for path in paths}) == 1:
                break
            longer = self._extended(paths, seat, budget)
            if not longer:
                break
            paths = longer
        return lines[paths[0].first]

    def _extended(self, paths: list[Path], seat: int, budget: Budget) -> list[Path]:
        """The best paths that are a turn longer, best first. None, if the budget runs out."""
        longer: list[Path] = []
        for path in paths:
            if budget.spent or path.line.table.phase is Phase.OVER:
                return []
            table = self.next_turn(turn_taken(path.line, path.before, seat), seat)
            if table.phase is Phase.OVER:
                lines = [Line((), table, self.final_score(table, seat))]
            else:
                lines = self._turns(table, seat, budget, BRANCHES)
            longer += [Path(path.first, table, line, line.value) for line in lines]
        return _varied(longer)[: self.paths]

    def _turns(self, table: Table, seat: int, budget: Budget, count: int) -> list[Line]:
        search = Search(self.evaluation, table, seat, self.width)
        lines = search.turns(count)
        budget.nodes -= search.appraiser.nodes
        return lines

    @staticmethod
    def _choice(line: Line, table: Table, seat: int) -> object:
        """What has to be decided now."""
        return row_for(line, table, seat) if table.phase is Phase.ROWS else line.moves


def _varied(paths: list[Path]) -> list[Path]:
    """Best first, with a handicap for each better path that began in the same way."""
    ranked: list[Path] = []
    for path in sorted(paths, key=by_value, reverse=True):
        better = sum(other.first == path.first for other in ranked)
        ranked.append(path._replace(value=path.value - SAMENESS * better))
    return sorted(ranked, key=by_value, reverse=True)
