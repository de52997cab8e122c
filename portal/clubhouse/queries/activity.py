"""What organisers see of each member: last game, attendance, timeouts and games owed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Lower

from portal.accounts.models import Player
from portal.clubhouse.queries.debts import Debt, debts_by_player
from portal.clubs.models import Club
from portal.matches.models import Seat
from portal.nights.models import Attendance, Night
from portal.records.models import Departure, Placing, Record

NIGHTS_COUNTED = 10


@dataclass(frozen=True, slots=True)
class Activity:
    player: Player
    last_game: datetime | None
    attended: int
    timeouts: int
    debts: list[Debt]

    @property
    def owed(self) -> int:
        return len(self.debts)


def latest_nights(club: Club) -> list[int]:
    """The ids of the last few nights to which anyone came."""
    held = Night.objects.of_club(club).filter(
        Exists(Attendance.objects.filter(night=OuterRef("pk")))
    )
    return list(held.order_by("-starts_at").values_list("pk", flat=True)[:NIGHTS_COUNTED])


def members_with_figures(club: Club, viewer: Player | None, nights: list[int]) -> QuerySet[Any]:
    """The club's players by name, annotated for `load_activity`. Sealed games are left out."""
    records = Record.objects.visible_to(viewer).of_club(club)
    games = Placing.objects.filter(player=OuterRef("pk"), record__in=records)
    out_of_time = Q(timed_out=True) | Q(departure__in=[Departure.TIMED_OUT, Departure.ABSENT])
    annotated = club.players().annotate(
        last_game=Subquery(games.order_by("-record__played_at").values("record__played_at")[:1]),
        attended=_count(Attendance.objects.filter(player=OuterRef("pk"), night__in=nights)),
        timeouts=_count(Seat.objects.filter(out_of_time, player=OuterRef("pk"), match__club=club)),
    )
    return annotated.order_by(Lower("name"), "pk")


def load_activity(club: Club, members: Iterable[Any]) -> list[Activity]:
    members = list(members)
    debts = debts_by_player(club, members)
    return [
        Activity(each, each.last_game, each.attended, each.timeouts, debts.get(each, []))
        for each in members
    ]


def _count(rows: QuerySet[Any]) -> Coalesce:
    """Django makes NULL of a subquery that it knows to be empty, as before the first night."""
    count = Func("pk", function="COUNT", output_field=IntegerField())
    return Coalesce(Subquery(rows.order_by().annotate(count=count).values("count")), 0)
