"""Sliding expiry for sessions: one that is in use does not expire."""

from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone

from portal.accounts.identity import VISITOR

RENEWED_AT = "renewed_at"
RENEW_EVERY = timedelta(days=1)


def renew(session: SessionBase) -> None:
    """Extend an account's or a visitor's session by modifying it, at most once a day."""
    if SESSION_KEY not in session and VISITOR not in session:
        return
    now = int(timezone.now().timestamp())
    if now - session.get(RENEWED_AT, 0) >= RENEW_EVERY.total_seconds():
        session[RENEWED_AT] = now
