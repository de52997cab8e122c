"""An index for "highest score first, blanks last", which only PostgreSQL needs or allows."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(
            "CREATE INDEX stats_best_scores_first ON stats_appearance (game, score DESC NULLS LAST)"
        )


def remove(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP INDEX IF EXISTS stats_best_scores_first")


class Migration(migrations.Migration):
    dependencies = [("stats", "0001_initial")]
    operations = [migrations.RunPython(add, remove)]
