"""Decides where the games stored by 0.1.0 count, and queues what must be counted again."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, Min, OuterRef, Q, Value
from django.db.models.functions import Concat
from django.utils import timezone


def carry_over_matches(apps: Any, schema_editor: Any) -> None:
    Match, Seat, Uptime = (apps.get_model("matches", name) for name in ("Match", "Seat", "Uptime"))
    # Nobody noted who had looked at a table, so all get the benefit of the doubt.
    Seat.objects.update(opened=True)
    running = Match.objects.filter(status__in=["waiting", "playing"])
    if uptime := Uptime.objects.first():
        for match in running.only("updated_at"):
            idle = max(uptime.noted_at - match.updated_at, timedelta(0))
            running.filter(pk=match.pk).update(active_at=uptime.seconds - idle.total_seconds())
    left_unmoved = Seat.objects.filter(last_request="", left_at__isnull=False)
    running.filter(arranged=True, pk__in=left_unmoved.values("match")).update(club_only=True)
    Match.objects.filter(_counts_nowhere()).update(rated=False)


def sort_out_records(apps: Any, schema_editor: Any) -> None:
    Record, Placing = (apps.get_model("records", name) for name in ("Record", "Placing"))
    Seat = apps.get_model("matches", "Seat")
    seats = Seat.objects.filter(match__record=OuterRef("pk"))
    unmoved = seats.filter(last_request="", substitute=False).exclude(player__kind="bot")
    never_begun = Exists(unmoved.filter(match__arranged=True))
    # The engine gives a position in the turn order only to a game that was played to its end.
    played_out = Exists(Placing.objects.filter(record=OuterRef("pk"), position__isnull=False))
    stayers = Seat.objects.filter(left_at=None).values("match__record").annotate(count=Count("pk"))
    deserted = Q(pk__in=stayers.filter(count__lt=2).values("match__record"))

    settled = Record.objects.filter(source="adjudicated").exclude(played_out)
    settled.filter(deserted, never_begun).update(source="forfeit")
    settled.filter(deserted).update(source="online")
    not_played = Q(source__in=["table", "imported", "forfeit"]) | never_begun
    club_only = Record.objects.filter(not_played | (Q(source="adjudicated") & ~played_out))

    _mark_stale(apps, Record.objects.filter(pk__in=club_only.exclude(pool="")))
    club_only.update(club_only=True, pool="")
    Record.objects.filter(_counts_nowhere(), pool="").update(rated=False)


def count_afresh(apps: Any, schema_editor: Any) -> None:
    for name in ("Career", "Rivalry"):
        apps.get_model("stats", name).objects.update(key=Concat("key", Value("|both")))
    Owed = apps.get_model("stats", "Owed")
    club_only = apps.get_model("records", "Record").objects.filter(club_only=True)
    ids = club_only.values_list("pk", flat=True)
    Owed.objects.bulk_create((Owed(record_id=pk, due=timezone.now()) for pk in ids), 500)


def _counts_nowhere() -> Q:
    private_solo = Q(seat_count=1, private=True, hidden_until=None)
    return private_solo | Q(seat_count__gt=1, club=None, edition__rated=False)


def _mark_stale(apps: Any, records: Any) -> None:
    RatingList, StaleMark = (
        apps.get_model("ratings", name) for name in ("RatingList", "StaleMark")
    )
    for game, since in records.values_list("game").annotate(Min("played_at")):
        for rating_list in RatingList.objects.filter(game=game, club=None):
            StaleMark.objects.create(list=rating_list, since=since)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0002_absence_and_site_time"),
        ("ratings", "0002_resume_a_refresh"),
        ("records", "0002_where_a_game_counts"),
        ("stats", "0003_figures_by_scope"),
    ]

    operations = [
        migrations.RunPython(carry_over_matches, migrations.RunPython.noop),
        migrations.RunPython(sort_out_records, migrations.RunPython.noop),
        migrations.RunPython(count_afresh, migrations.RunPython.noop),
    ]
