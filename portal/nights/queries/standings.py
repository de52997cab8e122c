"""The standings of a night and of a series. They are counted from the records on each request."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models import Exists, OuterRef, Q, QuerySet

from portal.accounts.models import Player
from portal.competitions.algorithms.scoring import DEFAULT_POINTS, Finish, Scoring
from portal.nights.models import Night, Series, Table
from portal.records.models import Placing

POINTS = DEFAULT_POINTS | {2: (10, 1)}
"""Points by place, for each size of table. A win is worth the same at all of them."""


@dataclass(slots=True)
class Standing:
    player: Player
    by_night: defaultdict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    games: int = 0
    wins: int = 0
    points: Fraction = Fraction(0)
    rank: int = 0

    @property
    def nights(self) -> int:
        return len(self.by_night)


def night_standings(night: Night) -> list[Standing]:
    return _standings(night.tables.all(), best_of=1)


def series_standings(series: Series) -> list[Standing]:
    """Empty for a series that keeps no standings."""
    tables = Table.objects.filter(night__series=series)
    return _standings(tables, series.best_of) if series.best_of else []


def _standings(tables: QuerySet[Table], best_of: int) -> list[Standing]:
    """Rank by the points of each player's best nights, and then by wins. Equals share a rank."""
    games = list(_games(tables))
    players = Player.objects.in_bulk({finish.player for _, game in games for finish in game})
    rows = {pk: Standing(player) for pk, player in players.items()}
    for night, game in games:
        scoring = Scoring(POINTS.get(len(game)) or range(len(game), 0, -1))
        for finish, points in zip(game, scoring.award(game), strict=True):
            row = rows[finish.player]
            row.by_night[night] += points
            row.games += 1
            row.wins += finish.place == 1
    for row in rows.values():
        row.points = sum(sorted(row.by_night.values(), reverse=True)[:best_of], Fraction(0))
    ranked = sorted(rows.values(), key=lambda r: (-r.points, -r.wins, r.player.name.casefold()))
    ranks: dict[tuple[Fraction, int], int] = {}
    for position, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault((row.points, row.wins), position)
    return ranked


def _games(tables: QuerySet[Table]) -> Iterator[tuple[int, list[Finish]]]:
    """Each confirmed game with its night. One that was put off counts where it was last seated."""
    seated_again = Table.objects.filter(fixture=OuterRef("fixture"), pk__gt=OuterRef("pk"))
    tables = tables.filter(~Exists(seated_again))
    nights = {
        casual or owed: night
        for night, casual, owed in tables.values_list("night", "game__record", "fixture__record")
    }
    placings = Placing.objects.filter(
        Q(record__in=tables.values("game__record"))
        | Q(record__in=tables.values("fixture__record")),
        record__voided=False,
        record__void_for_club=False,
    )
    games: defaultdict[int, list[Finish]] = defaultdict(list)
    for record, player, place in placings.values_list("record", "player", "place"):
        games[record].append(Finish(player, place))
    # A result that was confirmed between the two queries waits for the next request.
    return ((nights[record], game) for record, game in games.items() if record in nights)
