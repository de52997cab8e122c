"""Standings, worked out from the results each time, so that they follow any correction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from portal.competitions.arithmetic import divisions
from portal.competitions.arithmetic.standings import Standing, Tiebreak, standings
from portal.competitions.models import Competition, Entry, Fixture, Round, Side

TIEBREAKS: dict[str, list[Tiebreak]] = {
    Competition.Kind.LEAGUE: [Tiebreak.WINS, Tiebreak.SHARE],
    Competition.Kind.SWISS: [Tiebreak.BUCHHOLZ, Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS],
    Competition.Kind.ROUND_ROBIN: [Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS, Tiebreak.SHARE],
    Competition.Kind.KNOCKOUT: [],
    Competition.Kind.LADDER: [],
}
TIEBREAK_NAMES = {
    Tiebreak.WINS: "wins",
    Tiebreak.SHARE: "score share",
    Tiebreak.BUCHHOLZ: "Buchholz",
    Tiebreak.SONNEBORN_BERGER: "Sonneborn-Berger",
    "seed": "seeding",
}
PROMOTED, RELEGATED = "promoted", "relegated"


@dataclass(frozen=True, slots=True)
class Game:
    """One cell of a crosstable."""

    fixture: Fixture
    side: Side
    points: Fraction | None


@dataclass(slots=True)
class Row:
    entry: Entry
    standing: Standing
    games: list[Game]
    rank: int = 0
    zone: str = ""

    @property
    def went_out_in(self) -> Round | None:
        """For a knockout: the round that they did not survive."""
        fixture = self.games[-1].fixture if self.games else None
        if fixture is None or fixture.is_pending or fixture.round is None:
            return None
        goes_on = self.games[-1].side in going_on(fixture)
        return None if goes_on and (self.rank == 1 or not fixture.round.is_final) else fixture.round


@dataclass(slots=True)
class Ranking:
    division: int | None
    name: str
    rows: list[Row] = field(default_factory=list)


def rankings(competition: Competition) -> list[Ranking]:
    """One table for each division, or the only one. Every rank in a table is different."""
    entries: defaultdict[int | None, list[Entry]] = defaultdict(list)
    for entry in competition.entries.seeded():
        entries[entry.division].append(entry)
    fixtures: defaultdict[int | None, list[Fixture]] = defaultdict(list)
    for fixture in competition.fixtures.listed():
        fixtures[fixture.division].append(fixture)
    tables = []
    for division in sorted(entries, key=lambda division: division or 0):
        name = competition.division_name(division) if division else ""
        rows = _rows(competition, entries[division], fixtures[division])
        for rank, row in enumerate(rows, 1):
            row.rank = rank
        tables.append(Ranking(division, name, rows))
    if competition.is_league:
        _mark_zones(competition, tables)
    return tables


def rounded(value: Fraction | float) -> float:
    return round(float(value), 2)


def finishing_order(fixture: Fixture) -> list[Side]:
    """Best first. A tie, or a game without a result, goes to the better line of the bracket."""

    def key(side: Side) -> tuple[bool, int, int]:
        place = side.place if fixture.has_result else 1
        return place is None, place or 0, side.line

    return sorted(fixture.sides.all(), key=key)


def going_on(fixture: Fixture) -> list[Side]:
    """Who goes on from a knockout's table. Someone who has withdrawn leaves it to the next."""
    order = finishing_order(fixture)
    able = [
        side for side in order if side.entry.is_active and (side.place or not fixture.has_result)
    ]
    return able[: fixture.competition.advance]


def _rows(competition: Competition, entries: list[Entry], fixtures: list[Fixture]) -> list[Row]:
    scoring = competition.scoring
    games: defaultdict[int, list[Game]] = defaultdict(list)
    results, byes, final = [], [], None
    for fixture in fixtures:
        sides = list(fixture.sides.all())
        points: Sequence[Fraction | None] = [None] * len(sides)
        if fixture.round and fixture.round.is_final and not competition.is_knockout:
            final = fixture
        elif fixture.has_result:
            results.append(fixture.finishes())
            points = scoring.award(results[-1])
        elif fixture.is_bye and fixture.round and fixture.round.started and fixture.seated():
            byes.append(sides[0].entry_id)
            points = [Fraction(str(scoring.bye))]
        for side, earned in zip(sides, points, strict=True):
            games[side.entry_id].append(Game(fixture, side, earned))

    by_id = {entry.pk: entry for entry in entries}
    table = standings(list(by_id), results, scoring, TIEBREAKS[competition.kind], byes)
    rows = [Row(by_id[each.player], each, games[each.player]) for each in table]
    if not competition.has_points:
        for row in rows:
            row.standing.decided_by = ""
    if competition.is_ladder:
        return sorted((row for row in rows if row.entry.rank), key=lambda row: row.entry.rank or 0)
    if competition.is_knockout:
        return sorted(rows, key=_knockout_key)
    return _after_final(rows, final) if final and final.has_result else rows


def _knockout_key(row: Row) -> tuple[int, bool, int, int]:
    """The round reached, then not having withdrawn, then the place at that table, then the seed."""
    seed = row.entry.seed or 0
    if not row.games:
        return 0, not row.entry.is_active, 0, seed
    last = row.games[-1]
    assert last.fixture.round is not None
    is_settled = last.fixture.has_result or last.fixture.status == Fixture.Status.VOID
    place = finishing_order(last.fixture).index(last.side) if is_settled else 0
    return -last.fixture.round.number, not row.entry.is_active, place, seed


def _after_final(rows: list[Row], final: Fixture) -> list[Row]:
    """The final table decides the top places, and the Swiss rounds settle its ties."""
    order = {side.entry_id: place for place, side in enumerate(finishing_order(final))}
    ranked = sorted(rows, key=lambda row: order.get(row.entry.pk, len(order)))
    for row in ranked[: len(order) + 1]:
        row.standing.decided_by = "final" if row.entry.pk in order else ""
    return ranked


def _mark_zones(competition: Competition, tables: list[Ranking]) -> None:
    tiers = divisions.in_tiers(tables, competition.tier_widths)
    widths = [len(tier) for tier in tiers]
    for level, tier in enumerate(tiers):
        up, down = divisions.movers(competition.promoted, widths, level)
        for table in tier:
            for row in table.rows:
                if row.rank <= up:
                    row.zone = PROMOTED
                elif row.rank > len(table.rows) - down:
                    row.zone = RELEGATED
