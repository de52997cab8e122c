from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.learn.services import ledgers, par


@app.task
def play_par_game() -> None:
    if par.play_next_game():
        enqueue_on_commit(play_par_game)


@periodic(every=5)
def find_running_par_series() -> None:
    if par.running_series().exists():
        enqueue_on_commit(play_par_game)


@app.task
def trace_record(record_id: int) -> None:
    """No sweep looks for this work. Each reader of a record that lacks a ledger queues it again."""
    ledgers.trace_by_replay(record_id)
