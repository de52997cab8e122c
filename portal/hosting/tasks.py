"""The sweep, which runs every app's periodic jobs, and the probes that measure queue lag."""

import time

from portal.celery import BOTS, QUEUES, RESULTS, app
from portal.core.metrics import PROBE_SECONDS, record_probe
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic, run_due_jobs


@app.task(name="portal.hosting.tasks.sweep")
def sweep() -> None:
    run_due_jobs()


@app.task(name="portal.hosting.tasks.probe")
def probe(sent: float, queue: str = RESULTS) -> None:
    record_probe(queue, sent)


@app.task(name="portal.hosting.tasks.play_probe")
def play_probe(sent: float) -> None:
    """Kept for messages that release 0.1.0 queued, which can outlive an upgrade."""
    record_probe(BOTS, sent)


@periodic(every=PROBE_SECONDS)
def send_probes() -> None:
    for queue in QUEUES:
        enqueue_on_commit(probe, time.time(), queue, queue=queue)
