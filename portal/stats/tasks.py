from portal.celery import app
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper
from portal.stats import counting


@app.task
def count_records() -> None:
    if counting.count_some() == counting.BATCH:
        hint(count_records)


@sweeper(every=5)
def find_uncounted_records() -> None:
    if counting.due().exists():
        hint(count_records)
