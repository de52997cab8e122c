"""List the guests who were removed before removals were kept, so that they can be put back."""

from typing import Any

from django.db import migrations


def list_removed_guests(apps: Any, schema_editor: Any) -> None:
    stranded = {"player__kind": "guest", "player__memberships": None}
    placings = apps.get_model("records", "Placing").objects.filter(**stranded)
    entries = apps.get_model("competitions", "Entry").objects.filter(**stranded)
    pairs = {
        *placings.exclude(record__club=None).values_list("record__club", "player"),
        *entries.values_list("competition__club", "player"),
    }
    Removal = apps.get_model("clubs", "Removal")
    Removal.objects.bulk_create(
        (Removal(club_id=club, player_id=player) for club, player in sorted(pairs)),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_removals_and_merges"),
        ("competitions", "0001_initial"),
        ("records", "0001_initial"),
    ]
    operations = [migrations.RunPython(list_removed_guests, migrations.RunPython.noop)]
