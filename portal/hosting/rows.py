"""Plain SQL for the few statements that every move makes.

The ORM takes several times as long to compose one of these as the database takes to run it, and
that was half the cost of a move. Nothing else needs this.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Columns(Generic[M]):
    """Some or all of a model's columns: what to select, and how to read what comes back."""

    def __init__(self, model: type[M], *only: str) -> None:
        self.model, self.table = model, model._meta.db_table
        self.fields = [f for f in model._meta.fields if not only or f.attname in only]
        self.names = [field.attname for field in self.fields]
        self.sql = ", ".join(f'{self.table}."{field.column}"' for field in self.fields)

    def values(self, row: Sequence[Any]) -> list[Any]:
        """From the start of a row."""
        values, database = list(row[: len(self.fields)]), connections[DEFAULT_DB_ALIAS]
        for place, convert, column in self._converters:
            values[place] = convert(values[place], column, database)
        return values

    def instance(self, row: Sequence[Any]) -> M:
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, self.values(row))

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        database: Any = connections[DEFAULT_DB_ALIAS]
        found = []
        for place, field in enumerate(self.fields):
            column: Any = field.get_col(self.table)
            steps = database.ops.get_db_converters(column) + column.get_db_converters(database)
            found += [(place, convert, column) for convert in steps]
        return found


def select(sql: str, *parameters: int) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def insert(row: Model) -> None:
    """The instance does not learn its id, and no signal is sent."""
    fields = [field for field in row._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    _write(f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({marks})", row, fields)


def update(row: Model, names: Iterable[str]) -> None:
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    _write(f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", row, [*fields, row._meta.pk])


def _write(sql: str, row: Model, fields: Sequence[Any]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
