"""Background tasks that keep the rating lists up to date."""

from portal.celery import app
from portal.core.batches import let_others_write
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.ratings.services import refresh_step, stale_lists


@app.task
def refresh_ratings(list_id: int) -> None:
    """Run one step, then enqueue the next, so that a long list does not hold up other tasks."""
    if refresh_step(list_id):
        let_others_write()
        enqueue_on_commit(refresh_ratings, list_id)


@periodic(every=5)
def find_stale_lists() -> None:
    """Pick up stale lists whose task was lost."""
    for list_id in stale_lists():
        enqueue_on_commit(refresh_ratings, list_id)
