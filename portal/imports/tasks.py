from portal.celery import app
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper
from portal.imports import actions
from portal.imports.models import Import


@app.task
def advance_import(import_id: int) -> None:
    actions.advance(import_id)


def carry_out(batch: Import) -> None:
    """Do a small import's next step now, and leave a large one's to a worker."""
    if batch.large:
        hint(advance_import, batch.pk)
    else:
        actions.advance(batch.pk)


@sweeper(every=10)
def find_unfinished_imports() -> None:
    for import_id in actions.owed().values_list("pk", flat=True):
        hint(advance_import, import_id)


@sweeper(every=3600)
def discard_forgotten_uploads() -> None:
    actions.discard_forgotten()
