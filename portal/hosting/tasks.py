import time

from portal.celery import BOTS, RESULTS, app
from portal.hosting.hints import hint
from portal.hosting.metrics import PROBE_SECONDS, note_probe
from portal.hosting.sweeps import run_due_sweepers, sweeper


@app.task
def sweep() -> None:
    run_due_sweepers()


@app.task
def probe(sent: float) -> None:
    note_probe(RESULTS, sent)


@app.task
def play_probe(sent: float) -> None:
    note_probe(BOTS, sent)


@sweeper(every=PROBE_SECONDS)
def probe_the_queues() -> None:
    for task in (probe, play_probe):
        hint(task, time.time())
