"""Background tasks that keep the statistics up to date."""

from portal.celery import app
from portal.core.batches import let_others_write
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.stats.services import recount


@app.task
def count_records() -> None:
    """Count one batch of queued records, and enqueue this task again if more may remain."""
    if recount.count_some() == recount.BATCH:
        let_others_write()
        enqueue_on_commit(count_records)


@periodic(every=5)
def find_uncounted_records() -> None:
    """Pick up records whose task was lost, and those that are no longer hidden."""
    if recount.due().exists():
        enqueue_on_commit(count_records)
