from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.editions.services import balance


@app.task
def play_balance_game() -> None:
    if balance.play_next_game():
        enqueue_on_commit(play_balance_game)


@periodic(every=5)
def find_running_reports() -> None:
    if balance.running_reports().exists():
        enqueue_on_commit(play_balance_game)
