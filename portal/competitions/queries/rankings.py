"""A competition's standings. They are computed from the results each time, so corrections show.

The podium, trophies, closing notices, Up and Down marks and next season all come from here.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from portal.competitions.algorithms.standings import Standing, Tiebreak
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.queries.lookups import results_by_division

TIEBREAK_NAMES = {
    Tiebreak.WINS: "wins",
    Tiebreak.SHARE: "score share",
    Tiebreak.BUCHHOLZ: "Buchholz",
    Tiebreak.SONNEBORN_BERGER: "Sonneborn-Berger",
    "seed": "seeding",
}


@dataclass(slots=True)
class Row:
    """One entrant's line in the standings."""

    entry: Entry
    standing: Standing
    rank: int = 0
    zone: str = ""
    """Either "promoted", "relegated" or empty."""

    @property
    def is_eliminated(self) -> bool:
        """The player has no games left, and so nothing to withdraw from."""
        return False


@dataclass(slots=True)
class Ranking:
    """The standings of one division, or of the whole competition if it has none."""

    division: int | None
    name: str
    rows: list[Row] = field(default_factory=list)

    @property
    def entries(self) -> list[Entry]:
        return [row.entry for row in self.rows]


def rankings(competition: Competition) -> list[Ranking]:
    """The standings as pages show them: `ranked_tables`, with promotion and relegation marked."""
    tables = ranked_tables(competition)
    zones = competition.format.zones(tables)
    for row in (row for table in tables for row in table.rows):
        row.zone = zones.get(row.entry, "")
    return tables


def ranked_tables(competition: Competition) -> list[Ranking]:
    """One table for each division, or a single table. No two rows of a table share a rank."""
    entries: defaultdict[int | None, list[Entry]] = defaultdict(list)
    for entry in competition.entries.seeded():
        entries[entry.division].append(entry)
    results = results_by_division(competition)
    tables = []
    for division in sorted(entries, key=lambda division: division or 0):
        name = competition.division_name(division) if division else ""
        rows = competition.format.rank(entries[division], results.get(division, []))
        for rank, row in enumerate(rows, 1):
            row.rank = rank
        tables.append(Ranking(division, name, rows))
    return tables


def rounded(value: Fraction | float) -> float:
    return round(float(value), 2)


def finishing_order(fixture: Fixture) -> list[Side]:
    """A game's sides, best first. Ties, and a game with no result, go by line of the bracket."""

    def key(side: Side) -> tuple[bool, int, int]:
        place = side.place if fixture.has_result else 1
        return place is None, place or 0, side.line

    return sorted(fixture.sides.all(), key=key)
