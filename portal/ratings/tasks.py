from portal.celery import app
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper
from portal.ratings.refresh import refresh, stale_lists


@app.task
def refresh_ratings(list_id: int) -> None:
    refresh(list_id)


@sweeper(every=5)
def find_stale_lists() -> None:
    for list_id in stale_lists():
        hint(refresh_ratings, list_id)
