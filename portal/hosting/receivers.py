"""Receivers of Celery's signals: when a worker or beat starts, and before and after each task."""

from importlib import import_module
from typing import Any

from celery import Task, signals
from django.conf import settings
from django.db import close_old_connections

from portal.core.postgresql import WORKER_TIMEOUT, TimedConnection
from portal.core.tasks.enqueue import mark_started
from portal.core.tasks.leases import background_slots
from portal.hosting.services.workers import start_light_workers


@signals.worker_init.connect
def limit_statement_time(**kwargs: Any) -> None:
    TimedConnection.timeout = WORKER_TIMEOUT


@signals.worker_init.connect
def survive_losing_redis(**kwargs: Any) -> None:
    """Stop kombu from requeueing a worker's tasks as it disconnects.

    If Redis is down, kombu 5.7 crashes the worker while it tries to. Periodic jobs queue those
    tasks again anyway.
    """
    import_module("kombu.transport.redis").QoS.restore_at_shutdown = False


@signals.celeryd_after_setup.connect
def count_background_slots(sender: str, instance: Any, **kwargs: Any) -> None:
    background_slots.configure(sender, instance.concurrency)


@signals.beat_init.connect
def serve_light_queues(**kwargs: Any) -> None:
    """Consume the light queues in beat. Every site runs it, and it never forks.

    A process that has threads cannot fork safely, which rules out the worker.
    """
    start_light_workers()


@signals.task_prerun.connect
def allow_queueing_again(task: "Task[Any, Any]", args: Any, **kwargs: Any) -> None:
    mark_started(task, args)


@signals.task_postrun.connect
def release_connection(task: "Task[Any, Any]", **kwargs: Any) -> None:
    """Return the connection to the pool. Celery's own clean-up would close the whole pool.

    CELERY_DB_REUSE_MAX makes that clean-up rare.
    """
    if not task.request.is_eager:
        close_old_connections()


@signals.celeryd_after_setup.connect
@signals.beat_init.connect
def start_heartbeat(**kwargs: Any) -> None:
    """Touch a file whenever a task is run or sent. The container's health check reads its age."""
    signals.task_postrun.connect(_touch_heartbeat_file)
    signals.after_task_publish.connect(_touch_heartbeat_file)


def _touch_heartbeat_file(**kwargs: Any) -> None:
    (settings.DATA_FOLDER / "pulse").touch()
