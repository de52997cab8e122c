"""The strongest bot: a beam search over its next several turns, through the ends of rounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bots.barring import Barred
from bots.rosalie.course import moved_on, restocked, turn_taken
from bots.rosalie.player import Player
from bots.rosalie.round_end import best_answer
from bots.rosalie.search import Line, Search
from bots.rosalie.turns import best_turns
from bots.search import Budget, by_value
from games.rosalie.rules.scoring import breakdown
from games.rosalie.table import Deck, Table
from games.rosalie.terms import Phase

HOPELESS = 7.0
"""A path that looks this many VP worse than the best is not followed."""
BRANCHES = 2
SAMENESS = 2.0
"""The handicap of a path, in VP, for each better one that began with the same turn."""
LATEST = 0.5
"""The weight of a path's latest value. Its earlier ones keep the rest, which evens out errors."""


class Path(NamedTuple):
    first: int
    """Which of the present turn's lines it began with."""
    decks: dict[str, Deck]
    """What is left of the sample's. They are drawn from only between rounds."""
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

    def turn(self, table: Table, seat: int, rng: Random, barred: Barred) -> Line:
        choosing_row = table.phase is Phase.ROWS
        budget = Budget(self.nodes if choosing_row else self.nodes // 2, self.seconds)
        lines = self.turns(table, seat, rng, barred, self.paths)
        leads = self.against_rivals(lines, seat)
        harm = [lead.value - line.value for lead, line in zip(leads, lines, strict=True)]
        choices = [line.moves[:1] if choosing_row else line.moves for line in lines]
        paths = [Path(first, table.decks, table, e, e.value) for first, e in enumerate(lines)]
        for depth in range(self.depth + 1):
            paths = _promising(paths, harm)[: self.paths]
            if depth == self.depth or len({choices[path.first] for path in paths}) == 1:
                break
            if not (longer := self._extended(paths, seat, barred, budget)):
                break
            paths = longer
        return lines[paths[0].first]

    def _extended(self, paths: list[Path], seat: int, barred: Barred, budget: Budget) -> list[Path]:
        """The paths a turn longer. None at the end of the game, or if the budget runs out."""
        longer: list[Path] = []
        for path in paths:
            if budget.spent or path.before.phase is Phase.OVER:
                return []
            table, decks = turn_taken(path.line, path.before, seat), path.decks
            if table.phase is not Phase.ROWS:
                table = self._next_round(restocked(table, decks), seat, barred, budget)
                decks = table.decks
            if table.phase is Phase.OVER:
                score = sum(breakdown(table, table.estates[seat]).values())
                longer.append(path._replace(before=table, value=score))
                continue
            search = Search(self.value, table, seat, barred)
            for line in best_turns(search, BRANCHES, BRANCHES):
                value = path.value + LATEST * (line.value - path.value)
                longer.append(Path(path.first, decks, table, line, value))
            budget.nodes -= search.nodes
        return longer

    def _next_round(self, table: Table, seat: int, barred: Barred, budget: Budget) -> Table:
        while table.phase not in (Phase.ROWS, Phase.OVER):
            search = Search(self.value, table, seat, barred)
            played = best_answer(search, width=1).table.copy()
            played.decks = table.decks
            table = moved_on(played, seat)
            budget.nodes -= search.nodes
        return table


def _promising(paths: Sequence[Path], harm: Sequence[float]) -> list[Path]:
    """Best first, counting the harm that each first turn does to rivals, and favouring variety."""
    ranked: list[tuple[float, Path]] = []
    for path in sorted(paths, key=by_value, reverse=True):
        better = sum(other.first == path.first for _, other in ranked)
        ranked.append((path.value + harm[path.first] - SAMENESS * better, path))
    ranked.sort(key=lambda pair: -pair[0])
    return [path for merit, path in ranked if merit > ranked[0][0] - HOPELESS]
