"""Celery's workers and the sweep, as threads of the web server."""

import threading
import time

from celery.worker import WorkController

from portal.celery import BOTS, RESULTS, SWEEP_SECONDS, make_app
from portal.hosting.hints import hint
from portal.hosting.tasks import sweep

THREADS = {RESULTS: 3, BOTS: 2}


def start_workers() -> None:
    for queue, threads in THREADS.items():
        # An application remembers which queues it consumes, so each worker needs its own.
        worker = WorkController(
            app=make_app(),
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool_cls="threads",
            concurrency=threads,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        threading.Thread(target=worker.start, name=queue, daemon=True).start()
    threading.Thread(target=_beat, name="beat", daemon=True).start()


def _beat() -> None:
    while True:
        hint(sweep)
        time.sleep(SWEEP_SECONDS)
