"""Support for the few hand-written SQL statements, which are in `matches/queries.py`."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, TypeAlias, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import JSONField, Model

M = TypeVar("M", bound=Model)

Row: TypeAlias = tuple[Any, ...]
Statement: TypeAlias = tuple[str, Sequence[Any]]
"""SQL and its parameters."""


def execute_together(*statements: Statement) -> list[list[Row]]:
    """Run the statements in order and return the rows of each, in one round trip to PostgreSQL."""
    with connection.cursor() as cursor:
        if cursor.db.vendor == "sqlite":
            return [cursor.execute(*statement).fetchall() for statement in statements]
        script = ";".join(sql for sql, _ in statements)
        cursor.execute(script, [value for _, values in statements for value in values])
        return [[] if cursor.rownumber is None else cursor.fetchall() for _ in cursor.results()]


def column_list(model: type[Model]) -> str:
    """All of a model's columns, in the order that `from_row` expects."""
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for field in model._meta.fields)


def from_row(model: type[M], row: Row) -> M:
    """Make an instance from a row that starts with `column_list(model)`.

    `Manager.raw` does the same, but works out the columns and their converters on every call.
    """
    names, values = [], []
    for field, value in zip(model._meta.fields, row, strict=False):
        if isinstance(field, JSONField):
            value = msgspec.json.decode(value)
        elif isinstance(value, datetime) and value.tzinfo is None:  # SQLite stores no time zone.
            value = value.replace(tzinfo=UTC)
        names.append(field.attname)
        values.append(value)
    return model.from_db(DEFAULT_DB_ALIAS, names, values)


def update_statement(instance: Model, changes: dict[str, Any]) -> Statement:
    """An UPDATE of the instance's row. `changes` maps attribute names to their new values."""
    fields = [field for field in instance._meta.fields if field.attname in changes]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(changes[field.attname], connection) for field in fields]
    return f"UPDATE {instance._meta.db_table} SET {columns} WHERE id = %s", [*values, instance.pk]
