"""Checks that the database and Redis answer, and brings the database up to date."""

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

MIGRATION_LOCK = 0x526F7361


def prepare_database() -> None:
    if connection.vendor != "postgresql":
        return _migrate()
    try:
        # Not from the pool, which would wait out its timeout and then hide the reason.
        guard = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        reason = str(error).strip().splitlines()[0]
        raise CommandError(f"PostgreSQL cannot be reached at DATABASE_URL: {reason}") from None
    with guard:
        # Several web processes may start together.
        guard.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        return _migrate()


def drop_pooled_connections() -> None:
    """After a failure. The pool would find the dead ones one by one, with a wait after each."""
    if pool := getattr(connection, "pool", None):
        pool.drain()


def check_redis() -> None:
    if settings.EMBEDDED:
        return
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Redis cannot be reached at REDIS_URL: {error}") from None


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
