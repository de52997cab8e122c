"""Queues Celery tasks after the transaction commits.

A task may be lost, run twice or run late. So every task must be idempotent, and needs a job in
`periodic` that finds its pending work in the database and queues it again.
"""

import logging
from collections.abc import Sequence
from functools import partial
from hashlib import blake2s
from typing import Any

from celery import Task
from django.core.cache import cache
from django.db import transaction
from kombu.exceptions import OperationalError

from portal.celery import app
from portal.core.circuit_breaker import redis_breaker

logger = logging.getLogger(__name__)

Argument = str | float | None

PRESUMED_LOST_AFTER = 10
"""Seconds after which a task that has not started may be queued again."""


def enqueue_on_commit(task: "Task[Any, Any]", *args: Argument, queue: str | None = None) -> None:
    """Queue the task once the current transaction, if any, commits, unless it is queued already."""
    transaction.on_commit(partial(_send, task, args, queue))


def mark_started(task: "Task[Any, Any]", args: Sequence[Argument]) -> None:
    """Allow the task to be queued again, since a run that has started may miss later changes."""
    cache.delete(_queued_key(task, args))


def preload_celery() -> None:
    """Do the slow imports that Celery would do for the first task, without connecting."""
    app.finalize()
    _ = app.backend, app.producer_pool


def _send(task: "Task[Any, Any]", args: tuple[Argument, ...], queue: str | None) -> None:
    key = _queued_key(task, args)
    if not cache.add(key, True, PRESUMED_LOST_AFTER):
        return
    if not (redis_breaker.allows_call() and _publish(task, args, queue)):
        logger.warning("%s was not queued, as the queue is out of reach.", task.name)
        cache.delete(key)


def _publish(task: "Task[Any, Any]", args: tuple[Argument, ...], queue: str | None) -> bool:
    route: dict[str, Any] = {"queue": queue} if queue else {}
    try:
        task.apply_async(args, retry=False, **route)
    except OperationalError:
        redis_breaker.record_failure()
        return False
    redis_breaker.record_success()
    return True


def _queued_key(task: "Task[Any, Any]", args: Sequence[Argument]) -> str:
    return f"queued.{task.name}.{blake2s(ascii(list(args)).encode(), digest_size=12).hexdigest()}"
