from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.nights.services import answers, planning


@app.task
def remind_of_night(night_id: int) -> None:
    for night in answers.due_for_a_reminder().filter(pk=night_id):
        answers.remind(night)


@app.task
def add_more_nights(series_id: int) -> None:
    for series in planning.due_for_more_nights().filter(pk=series_id):
        planning.add_more_nights(series)


@periodic(every=60)
def find_nights_to_remind_of() -> None:
    for pk in answers.due_for_a_reminder().values_list("pk", flat=True):
        enqueue_on_commit(remind_of_night, pk)


@periodic(every=3600)
def find_series_to_extend() -> None:
    for pk in planning.due_for_more_nights().values_list("pk", flat=True):
        enqueue_on_commit(add_more_nights, pk)
