"""What seating a night needs to know: who is free, what they owe, and whom they have met."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce

from portal.accounts.models import Player
from portal.cardboard.models import CardboardSide
from portal.competitions.algorithms.tables import meetings
from portal.competitions.models import Competition, Fixture, Side
from portal.nights.models import Night, Table

REMEMBERED = timedelta(days=365)
SAME_NIGHT_WEIGHT = 3
"""Meeting again on one night counts as this many repeats from past nights."""


def present(night: Night) -> list[Player]:
    """Those who came, have not left, and still belong to the club, in order of arrival."""
    here = night.attendance.filter(left=False, player__memberships__club=night.club)
    return [each.player for each in here.select_related("player")]


def free_players(night: Night, tables: Iterable[Table]) -> list[Player]:
    """Those present who are not in a game of the current round that has no result yet."""
    playing = (table for table in tables if table.round == night.round and table.is_open)
    busy = {player for table in playing for player in table.players}
    return [player for player in present(night) if player not in busy]


def owed_games(night: Night, players: Collection[Player]) -> list[Fixture]:
    """The competition games that these players could play now, the most urgent first."""
    elsewhere = Side.objects.filter(fixture=OuterRef("pk"), absent=False).exclude(
        Q(substitute=None, entry__player__in=players) | Q(substitute__in=players)
    )
    owed = Fixture.objects.filter(
        ~Exists(elsewhere),
        competition__club=night.club,
        competition__over_the_table=True,
        competition__status=Competition.Status.RUNNING,
        status=Fixture.Status.PLAYING,
    )
    return list(owed.exclude(night_tables__night=night).order_by("deadline", "pk").listed())


def past_meetings(night: Night) -> Counter[tuple[int, int]]:
    """How often each pair has shared a table at the club's nights in the year up to this one."""
    tables = Table.objects.filter(
        night__series__club=night.club,
        night__starts_at__range=(night.starts_at - REMEMBERED, night.starts_at),
    )
    casual = CardboardSide.objects.filter(game__night_table__in=tables, absent=False)
    owed = Side.objects.filter(fixture__night_tables__in=tables, absent=False)
    rows = [
        *casual.values_list("game__night_table", "game__night_table__night", "player"),
        *owed.values_list(
            "fixture__night_tables",
            "fixture__night_tables__night",
            Coalesce("substitute", "entry__player"),
        ),
    ]
    seated: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for table, its_night, player in rows:
        seated[table, its_night].append(player)
    return meetings(
        players
        for (_, its_night), players in seated.items()
        for _ in range(SAME_NIGHT_WEIGHT if its_night == night.pk else 1)
    )
