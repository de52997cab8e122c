"""Work out the new columns for the competitions of release 0.1.0."""

from datetime import timedelta
from typing import Any

from django.db import migrations


def start_site_time(apps: Any, schema_editor: Any) -> None:
    """From the last moment at which the old site was up, so that the upgrade costs no deadline."""
    if uptime := apps.get_model("matches", "Uptime").objects.first():
        epoch = uptime.noted_at - timedelta(seconds=uptime.seconds)
        apps.get_model("competitions", "Competition").objects.update(site_epoch=epoch)


def keep_open_reports(apps: Any, schema_editor: Any) -> None:
    for fixture in apps.get_model("competitions", "Fixture").objects.filter(status="reported"):
        result = [[side.place, side.score] for side in fixture.sides.order_by("seat")]
        fixture.reports.create(number=fixture.revision, author=fixture.reporter, result=result)


def explain_forfeits(apps: Any, schema_editor: Any) -> None:
    sides = apps.get_model("competitions", "Side").objects
    sides.filter(absent=True, entry__status="withdrawn").update(withdrew=True)
    finished = apps.get_model("competitions", "Fixture").objects.filter(status="finished")
    for fixture in finished.prefetch_related("sides__entry").iterator(500):
        seats = apps.get_model("matches", "Seat").objects.filter(match=fixture.match_id)
        requests = iter(seats.order_by("number").values_list("last_request", flat=True))
        players = 0
        for side in fixture.sides.all():
            has_moved = bool(fixture.match_id and not side.absent and next(requests))
            players += has_moved or side.place is not None
            if side.place is None:
                side.withdrew = not has_moved and side.entry.status == "withdrawn"
                side.forfeit = "left" if has_moved else "withdrawn" if side.withdrew else "no_show"
                side.save(update_fields=["withdrew", "forfeit"])
        if fixture.record_id and players > 1:
            finished.filter(pk=fixture.pk).update(begun=True)


class Migration(migrations.Migration):
    dependencies = [("competitions", "0002_reports_forfeits_and_site_time")]

    operations = [
        migrations.RunPython(start_site_time, migrations.RunPython.noop),
        migrations.RunPython(keep_open_reports, migrations.RunPython.noop),
        migrations.RunPython(explain_forfeits, migrations.RunPython.noop),
    ]
