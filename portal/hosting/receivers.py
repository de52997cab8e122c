"""What Celery's processes do around each task."""

from typing import Any

from celery import Task, signals
from django.conf import settings
from django.db import close_old_connections


@signals.task_postrun.connect
def give_back_the_connection(task: "Task[Any, Any]", **kwargs: Any) -> None:
    """Celery's own way, which CELERY_DB_REUSE_MAX puts off, would close the whole pool."""
    if not task.request.is_eager:
        close_old_connections()


@signals.celeryd_after_setup.connect
@signals.beat_init.connect
def keep_a_pulse(**kwargs: Any) -> None:
    """A health check reads the age of this file."""
    signals.task_postrun.connect(_touch_pulse)
    signals.after_task_publish.connect(_touch_pulse)


def _touch_pulse(**kwargs: Any) -> None:
    (settings.DATA_FOLDER / "pulse").touch()
