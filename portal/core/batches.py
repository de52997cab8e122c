"""Support for long jobs that run as a series of short transactions."""

import time

from django.db import connection

PAUSE_SECONDS = 0.12
"""Longer than the 100 ms between a waiting writer's attempts to get SQLite's lock."""


def let_others_write() -> None:
    """Call between two transactions. Otherwise, on SQLite, the job would starve other writers."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)
