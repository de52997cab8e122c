"""Background tasks that update the solo boards and close daily attempts."""

from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.solo.services import daily, entries


@app.task
def refresh_entries(player_id: int) -> None:
    entries.refresh(player_id)


@app.task
def expire_attempt(match_id: int) -> None:
    daily.expire(match_id)


@periodic(every=5)
def find_queued_players() -> None:
    """Pick up queued players whose task was lost."""
    for player_id in entries.queued_players():
        enqueue_on_commit(refresh_entries, player_id)


@periodic(every=10)
def find_expired_attempts() -> None:
    daily.make_up_for_downtime()
    for match_id in daily.overdue_matches():
        enqueue_on_commit(expire_attempt, match_id)
