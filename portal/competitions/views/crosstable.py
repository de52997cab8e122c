"""A crosstable: a row of games for each player, naming rivals by their rank."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from portal.competitions.models import Competition, Fixture, Side
from portal.competitions.queries.rankings import Ranking, Row

MOST_CELLS = 1000
"""Roughly the most cells that one page of the crosstable shows."""


@dataclass(frozen=True, slots=True)
class Cell:
    fixture: Fixture
    side: Side
    points: Fraction | None
    rivals: list[int]


def rows_per_page(table: Ranking) -> int:
    return min(MOST_CELLS // (table.rows[0].entry.sides.count() + 1), 100)


def cells(
    competition: Competition, table: Ranking, rows: Sequence[Row]
) -> list[tuple[Row, list[Cell | None]]]:
    """For some rows of a table. A column is a tournament's round, or a player's next game."""
    ranks = {row.entry.pk: row.rank for row in table.rows}
    found: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    shown = [row.entry for row in rows]
    for fixture in competition.fixtures.filter(sides__entry__in=shown).distinct().listed():
        sides = list(fixture.sides.all())
        round = fixture.round if competition.format.has_one_game_a_round else None
        for side, points in zip(sides, _points(competition, fixture), strict=True):
            rivals = sorted(ranks[s.entry_id] for s in sides if s != side and s.entry_id in ranks)
            own = found[side.entry_id]
            own[round.number if round else len(own) + 1] = Cell(fixture, side, points, rivals)
    width = max((max(found[entry.pk], default=0) for entry in shown), default=0)
    return [(row, [found[row.entry.pk].get(n) for n in range(1, width + 1)]) for row in rows]


def _points(competition: Competition, fixture: Fixture) -> Sequence[Fraction | None]:
    """What each side earned. A final after Swiss rounds earns nothing."""
    round, scoring = fixture.round, competition.scoring
    if fixture.has_result and not (round and round.is_final):
        return scoring.award(fixture.finishes())
    if fixture.is_bye and round and round.started and fixture.seated():
        return [scoring.for_bye]
    return [None] * len(fixture.sides.all())
