"""Celery workers that run as threads of another process: the embedded server, or beat.

Each queue has threads of its own, so one that is stuck or busy holds up no other.
"""

import threading
import time
from collections.abc import Callable, Mapping
from functools import partial

from celery.worker import WorkController
from django.conf import settings

from portal.celery import (
    BOTS,
    CLOCKS,
    MAIL,
    PUSH,
    RESULTS,
    SWEEP,
    SWEEP_SECONDS,
    WEBHOOKS,
    make_app,
)
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.hosting.tasks import sweep

LIGHT_THREADS = {SWEEP: 2, CLOCKS: 2, MAIL: 3, WEBHOOKS: 3, PUSH: 4}
HEAVY_THREADS = {RESULTS: 3, BOTS: 2}
RESTART_AFTER = 5


def start_workers() -> None:
    """Consume every queue in this process, and schedule the sweep. For the embedded mode."""
    # The in-memory broker is polled. People wait for bots and ratings, so those are polled often.
    _serve(HEAVY_THREADS, polling_interval=0.01)
    start_light_workers()
    threading.Thread(target=_beat, name="beat", daemon=True).start()


def start_light_workers() -> None:
    """Consume the queues that `celery worker` does not."""
    _serve(LIGHT_THREADS, polling_interval=0.2)


def _serve(threads: Mapping[str, int], polling_interval: float) -> None:
    for queue, count in threads.items():
        make = partial(_make_worker, queue, count, polling_interval)
        threading.Thread(target=_keep_running, args=(make(), make), name=queue, daemon=True).start()


def _make_worker(queue: str, threads: int, polling_interval: float) -> WorkController:
    app = make_app()  # An application remembers which queues it consumes.
    if settings.EMBEDDED:
        app.conf["CELERY_BROKER_TRANSPORT_OPTIONS"] = {"polling_interval": polling_interval}
    return WorkController(
        app=app,
        hostname=f"{queue}@embedded",
        queues=[queue],
        pool_cls="threads",
        concurrency=threads,
        use_eventloop=False,  # Celery has one event loop per process, which cannot be shared.
        prefetch_multiplier=0,  # With a limit and no event loop, a worker stalls for two seconds.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )


def _keep_running(worker: WorkController, replace: Callable[[], WorkController]) -> None:
    """Replace a worker that stops. Docker restarts a dead process, but cannot see a dead thread."""
    while True:
        worker.start()  # Returns only after an error, which it has logged.
        time.sleep(RESTART_AFTER)
        worker = replace()


def _beat() -> None:
    while True:
        enqueue_on_commit(sweep)
        time.sleep(SWEEP_SECONDS)
