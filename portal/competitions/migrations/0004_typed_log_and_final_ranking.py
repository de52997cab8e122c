import re
from typing import Any

from django.db import migrations, models


def split_at_names(text: str, names: dict[str, Any]) -> str | dict[str, Any]:
    """A line as a chain of `log_lines.MIGRATED`, in which names still follow their players."""
    before, *more = re.split(r"\{(\w+)\}", text, maxsplit=1)
    if not more:
        return before
    name, rest = more
    values = {
        "text": before,
        "player": names.get(name, "someone"),
        "rest": split_at_names(rest, names),
    }
    return {"kind": "competitions.log.migrated", "values": values}


def side_value(side: Any) -> dict[str, Any]:
    entrant = {"player": side.entry.player_id}
    if side.substitute_id is None:
        return entrant
    values = {"player": {"player": side.substitute_id}, "entrant": entrant}
    return {"kind": "competitions.part.substitute", "values": values}


def convert_log(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    lines = apps.get_model("competitions", "LogLine").objects.using(database)
    sides = apps.get_model("competitions", "Side").objects.using(database)
    for line in lines.filter(text__contains="{"):
        names = {"player": {"player": line.player_id}, "other": {"player": line.other_id}}
        for side in sides.filter(fixture=line.fixture_id).select_related("entry"):
            names[str(side.seat)] = side_value(side)
        chain = split_at_names(line.text, names)
        if isinstance(chain, dict):
            lines.filter(pk=line.pk).update(text="", **chain)


def keep_final_standings(apps: Any, schema_editor: Any) -> None:
    competitions = apps.get_model("competitions", "Competition").objects
    over = competitions.using(schema_editor.connection.alias)
    over.filter(status__in=["finished", "cancelled"]).update(legacy_standings=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_typed_notices"),
        ("competitions", "0003_fill_reports_and_forfeits"),
    ]

    operations = [
        migrations.RenameField("logline", "template", "text"),
        migrations.AlterField(
            "logline",
            "text",
            models.TextField(
                blank=True, help_text="The sentence of an old row, which has no kind."
            ),
        ),
        migrations.AlterField(
            "logline",
            "actor",
            models.ForeignKey(
                "accounts.player", models.SET_NULL, blank=True, null=True, related_name="+"
            ),
        ),
        migrations.AddField("logline", "kind", models.CharField(blank=True, max_length=60)),
        migrations.AddField("logline", "values", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(convert_log),
        migrations.RemoveField("logline", "player"),
        migrations.RemoveField("logline", "other"),
        migrations.AddField(
            "entry",
            "dropped",
            models.BooleanField(
                default=False,
                help_text="Withdrawn for missing two rounds running, and free to come back.",
            ),
        ),
        migrations.AddField(
            "competition",
            "busy_until",
            models.DateTimeField(
                blank=True,
                help_text="The lease of a task that is working through a backlog.",
                null=True,
            ),
        ),
        migrations.AddField(
            "competition",
            "called_off",
            models.ManyToManyField(
                "competitions.fixture",
                help_text="The games that cancelling it voided.",
                related_name="+",
            ),
        ),
        migrations.AddField(
            "competition",
            "legacy_standings",
            models.BooleanField(
                default=False,
                help_text="It ended under release 0.1.0, and keeps that release's ranking.",
            ),
        ),
        migrations.RunPython(keep_final_standings),
    ]
