"""Matches the requests that became compatible while they waited, and ends stale ones."""

from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.seeks.models import Seek
from portal.seeks.services import expiry, pairing


@app.task
def match_seeks() -> None:
    if pairing.match_waiting():
        enqueue_on_commit(match_seeks)  # A batch was full, or a renewing request wants more.


@periodic(every=10)
def find_waiting_seeks() -> None:
    if Seek.objects.standing().exists():
        enqueue_on_commit(match_seeks)


@periodic(every=60)
def end_stale_seeks() -> None:
    expiry.end_stale_seeks()
