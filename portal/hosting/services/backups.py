"""Backup and restore.

A backup is always an SQLite file, so it can also move a site between SQLite and PostgreSQL.
"""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from tqdm import tqdm

from portal.core.connections import prepare_database
from portal.core.exceptions import Refusal
from portal.core.postgresql import COMMAND_TIMEOUT
from portal.hosting.services.in_use import site_stopped

FILE_NAME = "rosarium.sqlite3"
BATCH = 200


@contextmanager
def backup() -> Iterator[Path]:
    """Yield a temporary file with a consistent copy of the site, which may be running."""
    loader = MigrationLoader(connection)
    if not loader.applied_migrations:
        raise Refusal("There is no site here to back up. Check ROSARIUM_DATA or DATABASE_URL.")
    with _scratch_file() as path:
        if connection.vendor == "sqlite":
            _copy_file(connection.settings_dict["NAME"], path)
        elif loader.applied_migrations.keys() != loader.graph.nodes.keys():
            raise Refusal("Back this database up with the version of Rosarium that last served it.")
        else:
            _migrate_file(path)
            with _as_database(path) as alias, transaction.atomic():
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy_rows(DEFAULT_DB_ALIAS, alias)
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # So that it stays one file when read.
        yield path


def restore(source: Path, *, replace: bool) -> None:
    """Load a backup from this version or an older one. If that fails, nothing is changed."""
    _check(source)
    with site_stopped() if replace else nullcontext():
        prepare_database()
        if not replace and apps.get_model("accounts", "Player").objects.exists():
            raise Refusal(
                "This site already has players. To lose all that it holds, add --replace."
            )
        _load(source)


def _load(source: Path) -> None:
    with _scratch_file() as path:
        _copy_file(source, path)
        _migrate_file(path)
        if connection.vendor == "sqlite":
            _copy_file(path, connection.settings_dict["NAME"])
        else:
            with _as_database(path) as alias:
                _copy_rows(alias, DEFAULT_DB_ALIAS)
            connection.cursor().execute("ANALYZE")


def _check(path: Path) -> None:
    """Refuse a file that is not an intact backup, or that comes from a newer version."""
    if not path.is_file():
        raise Refusal(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(path)) as file:
            applied = set(file.execute("SELECT app, name FROM django_migrations"))
            is_whole = file.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.Error:
        applied, is_whole = set(), False
    if not is_whole or ("matches", "0001_initial") not in applied:
        raise Refusal("That is not a backup of Rosarium, or it is damaged.")
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise Refusal("That backup is from a newer version of Rosarium. Upgrade first.")


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """Yield a temporary path for a copy of the site. A failure to write there raises Refusal."""
    try:
        with TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
            yield Path(folder, FILE_NAME)
    except (sqlite3.OperationalError, OperationalError) as error:
        if not isinstance(error.__cause__ or error, sqlite3.Error):
            raise  # The error came from PostgreSQL, not from the file.
        raise Refusal(
            f"Cannot write in {settings.DATA_FOLDER} ({error}). "
            "Its disk needs room for a copy of the site. Nothing was changed."
        ) from None
    except subprocess.TimeoutExpired:
        raise Refusal("Bringing the backup up to date took over an hour.") from None


def _copy_file(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _migrate_file(path: Path) -> None:
    """Migrate an SQLite file in a subprocess, so that migrations need not support two databases."""
    embedded = {"ROSARIUM_DATA": str(path.parent), "DATABASE_URL": "", "REDIS_URL": ""}
    done = subprocess.run(
        [sys.executable, "-m", "django", "migrate", "--settings=portal.settings", "--skip-checks"],
        env=os.environ | embedded,
        cwd=settings.PACKAGE.parent,
        capture_output=True,
        encoding="utf-8",
        timeout=COMMAND_TIMEOUT,
    )
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2]
        raise Refusal(f"The backup could not be brought up to date: {reason}")


@contextmanager
def _as_database(path: Path) -> Iterator[str]:
    """Yield the alias of a connection to an SQLite file. Only this thread can use it."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    complete = connections.configure_settings(config)[DEFAULT_DB_ALIAS]
    connections["backup"] = DatabaseWrapper(complete, "backup")
    try:
        yield "backup"
    finally:
        connections["backup"].close()
        del connections["backup"]


def _copy_rows(source: str, target: str) -> None:
    """Replace all of `target`'s rows. Foreign keys are checked at commit, so any order works."""
    every = apps.get_models(include_auto_created=True)
    models = [each for each in every if each._meta.managed and not each._meta.proxy]
    database, tables = connections[target], [model._meta.db_table for model in models]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in tqdm(models, "Tables", disable=None, leave=False):
            _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    database, fields = connections[target], model._meta.local_concrete_fields
    quoted = database.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({marks})"
    stored = model._base_manager.using(source).order_by()
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
