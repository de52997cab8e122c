"""Hints to the workers. One may be lost, doubled or late: the sweep makes up for the first."""

import logging
from functools import partial
from typing import Any

from celery import Task
from django.db import transaction
from kombu.exceptions import OperationalError

from portal.celery import app

logger = logging.getLogger(__name__)


def hint(task: "Task[Any, Any]", *args: str | float | None) -> None:
    """Queue the task once the present transaction, if any, commits."""
    transaction.on_commit(partial(_send, task, args))


def prepare_to_hint() -> None:
    """Load what Celery would load at the first hint. Nothing is connected yet."""
    app.finalize()
    _ = app.backend, app.producer_pool


def _send(task: "Task[Any, Any]", args: tuple[str | float | None, ...]) -> None:
    try:
        task.apply_async(args, retry=False)
    except OperationalError as error:
        logger.warning("%s waits for the sweep, as the queue is out of reach: %s", task.name, error)
