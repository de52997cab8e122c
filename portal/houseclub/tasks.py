from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.houseclub import services
from portal.houseclub.queries import current_club


@app.task
def drop_absentees() -> None:
    services.drop_absentees()


@periodic(every=3600)
def look_for_absentees() -> None:
    if current_club():
        enqueue_on_commit(drop_absentees)
