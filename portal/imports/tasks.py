from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.imports.models import Import
from portal.imports.services import leases, lifecycle


@app.task
def advance_import(import_id: int) -> None:
    lifecycle.advance(import_id)


def run_or_enqueue(batch: Import) -> None:
    """Run a small import's next step in this request, and queue a large one's as a task."""
    if batch.large:
        enqueue_on_commit(advance_import, batch.pk)
    else:
        lifecycle.advance(batch.pk)


@periodic(every=10)
def find_unfinished_imports() -> None:
    """Queue each import whose task was lost, or whose worker stopped."""
    for import_id in leases.unleased().values_list("pk", flat=True):
        enqueue_on_commit(advance_import, import_id)


@periodic(every=3600)
def discard_expired_uploads() -> None:
    lifecycle.discard_expired()
