"""Plain SQL for the few statements that every move makes.

The ORM takes several times as long to compose one of these as the database takes to run it, and
that was half the cost of a move. Nothing else needs this.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)

Row: TypeAlias = tuple[Any, ...]
Statement: TypeAlias = tuple[str, Sequence[Any]]
"""SQL, and the values for its marks."""


class Columns(Generic[M]):
    """Some or all of a model's columns: what to select, and how to read what comes back."""

    def __init__(self, model: type[M], *only: str) -> None:
        self.model, self.table = model, model._meta.db_table
        self.fields = [f for f in model._meta.fields if not only or f.attname in only]
        self.names = [field.attname for field in self.fields]
        self.sql = ", ".join(f'{self.table}."{field.column}"' for field in self.fields)

    def instance(self, row: Row) -> M:
        """From the start of the row."""
        instance = self.model.__new__(self.model)  # As unpickling does. `from_db` is far slower.
        values = vars(instance)
        values.update(zip(self.names, row, strict=False))
        for name, convert, column in self._converters:
            values[name] = convert(values[name], column, connection)
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        return instance

    @cached_property
    def _converters(self) -> list[tuple[str, Any, Any]]:
        database: Any = connections[DEFAULT_DB_ALIAS]
        found = []
        for field in self.fields:
            column: Any = field.get_col(self.table)
            steps = database.ops.get_db_converters(column) + column.get_db_converters(database)
            found += [(field.attname, convert, column) for convert in steps]
        return found


def run(*statements: Statement) -> list[list[Row]]:
    """The rows of each, run in turn. PostgreSQL gets them in one trip, and keeps their plans."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        with database.cursor() as cursor:
            return [cursor.execute(*statement).fetchall() for statement in statements]
    database.close_if_health_check_failed()
    database.ensure_connection()
    database.validate_no_broken_transaction()
    with database.wrap_database_errors, database.connection.pipeline():
        cursors = [psycopg.Cursor(database.connection) for _ in statements]
        for each, statement in zip(cursors, statements, strict=True):
            each.execute(*statement, prepare=True)
    return [each.fetchall() if each.rownumber is not None else [] for each in cursors]


def insertion(row: Model) -> Statement:
    """The instance does not learn its id, and no signal is sent."""
    fields = [field for field in row._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({marks})", _stored(row, fields)


def update(row: Model, names: Iterable[str]) -> Statement:
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = _stored(row, [*fields, row._meta.pk])
    return f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", values


def _stored(row: Model, fields: Sequence[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
