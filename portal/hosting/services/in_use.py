"""A lock that keeps `restore` from replacing the data of a running site."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection

from portal.core.connections import connect_directly
from portal.core.exceptions import Refusal

SHARED = "BEGIN; SELECT * FROM sqlite_master"
EXCLUSIVE = "PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE"
OTHER_CONNECTIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


@contextmanager
def serving() -> Iterator[None]:
    """Hold a shared lock while the site runs. The system releases it if the process dies."""
    with _locked(SHARED, "A backup is being restored. Start the site when it is done."):
        yield


@contextmanager
def site_stopped() -> Iterator[None]:
    """Hold the lock exclusively, or refuse. Enter it before connecting to the database."""
    with _locked(EXCLUSIVE, "The site is running. Stop it first, then restore."):
        if connection.vendor == "postgresql":  # Other machines may be using the database.
            with connect_directly() as database:
                [(others,)] = database.execute(OTHER_CONNECTIONS)
            if others:
                raise Refusal(
                    "The site is running, or something else is connected to its database. "
                    "Stop the web servers, the workers and beat first, then restore."
                )
        yield


@contextmanager
def _locked(statements: str, refusal: str) -> Iterator[None]:
    """Lock an empty SQLite database, which unlike `fcntl` works on every system."""
    (path := settings.DATA_FOLDER / "in-use").touch()
    with closing(sqlite3.connect(path, timeout=0)) as file:
        try:
            file.executescript(statements)
        except sqlite3.OperationalError as error:
            is_held = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise Refusal(refusal if is_held else f"The data folder failed: {error}.") from None
        yield
