from portal.celery import app
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper
from portal.solo import daily, refresh


@app.task
def refresh_entries(player_id: int) -> None:
    refresh.refresh(player_id)


@app.task
def expire_attempt(match_id: int) -> None:
    daily.expire(match_id)


@sweeper(every=5)
def find_owed_entries() -> None:
    for player_id in refresh.owed_players():
        hint(refresh_entries, player_id)


@sweeper(every=10)
def find_expired_attempts() -> None:
    for match_id in daily.overdue_matches():
        hint(expire_attempt, match_id)
