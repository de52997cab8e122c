"""Site time, on which clocks run. It stands still while the site is down."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from portal.hosting.rows import Columns, select
from portal.matches.models import Uptime

UPTIME = Columns(Uptime)
LONGEST_SILENCE = 15
"""Seconds without a sweep, after which the site counts as having been down."""


def site_time() -> float:
    """For how many seconds the site has been up in all."""
    rows = select(f"SELECT {UPTIME.sql} FROM {UPTIME.table}")
    uptime = UPTIME.instance(rows[0]) if rows else Uptime.objects.get_or_create(pk=1)[0]
    return _seconds_at(uptime, timezone.now())


@transaction.atomic
def note_uptime() -> None:
    uptime = Uptime.objects.select_for_update().get_or_create(pk=1)[0]
    now = timezone.now()
    uptime.seconds, uptime.noted_at = _seconds_at(uptime, now), now
    uptime.save()


def _seconds_at(uptime: Uptime, now: datetime) -> float:
    silence = (now - uptime.noted_at).total_seconds()
    return uptime.seconds + (silence if 0 <= silence <= LONGEST_SILENCE else 0)
