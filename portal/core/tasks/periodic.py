"""Periodic jobs. An app declares them in its `tasks.py`, with `@periodic(every=seconds)`.

Celery beat queues one task, the sweep, every two seconds, and it runs the jobs that are due. A job
should be brief: most find pending work in the database, and queue a task for it.
"""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db import close_old_connections

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class PeriodicJob:
    run: Callable[[], None]
    every: float
    last_run: float = -math.inf


PERIODIC_JOBS: list[PeriodicJob] = []


def periodic(every: float) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Register a job. With `every=0` it runs in every sweep. Two runs of it may overlap."""

    def register(run: Callable[[], None]) -> Callable[[], None]:
        PERIODIC_JOBS.append(PeriodicJob(run, every))
        return run

    return register


def run_due_jobs() -> None:
    """Run the jobs that are due. One that fails does not stop the others."""
    for job in PERIODIC_JOBS:
        if time.monotonic() - job.last_run < job.every:
            continue
        job.last_run = time.monotonic()
        try:
            job.run()
        except Exception:
            logger.exception("The sweep failed in %s", job.run.__name__)
            close_old_connections()
