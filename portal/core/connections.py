"""Checks that the database and Redis answer, and brings the database up to date."""

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from portal.core.postgresql import TimedConnection

MIGRATION_LOCK = 0x526F7361
"""The id of a PostgreSQL advisory lock."""


def prepare_database() -> None:
    """Apply any pending migrations."""
    if connection.vendor != "postgresql":
        return _migrate()
    with connect_directly() as guard:
        # Several web processes may start together, and only one may migrate.
        guard.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        return _migrate()


def connect_directly() -> TimedConnection:
    """Connect to PostgreSQL without the pool, which reports any failure as a late timeout."""
    try:
        return TimedConnection.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        reason = str(error).strip().splitlines()[0]
        raise CommandError(f"PostgreSQL cannot be reached at DATABASE_URL: {reason}") from None


def drop_pooled_connections() -> None:
    """Call after a database error. The pool would otherwise test its dead connections slowly."""
    if pool := getattr(connection, "pool", None):
        pool.drain()


def check_redis() -> None:
    """Raise CommandError if Redis is configured and does not answer."""
    if settings.EMBEDDED:
        return
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Redis cannot be reached at REDIS_URL: {error}") from None


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
