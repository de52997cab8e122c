"""Site time, on which clocks run. It stands still while the site is down."""

from datetime import datetime

from django.core.cache import caches
from django.db import transaction
from django.utils import timezone

from portal.matches.models import Uptime

LONGEST_SILENCE = 15
"""Seconds without a sweep, after which the site counts as having been down."""


def site_time() -> float:
    """For how many seconds the site has been up in all."""
    # Until a note is too old to count on from, any later one would give the same answer.
    note = caches["local"].get("uptime")
    if note is None or not _silence(note[1], timezone.now()):
        uptime = Uptime.objects.get_or_create(pk=1)[0]
        caches["local"].set("uptime", note := (uptime.seconds, uptime.noted_at))
    return float(note[0] + _silence(note[1], timezone.now()))


@transaction.atomic
def note_uptime() -> None:
    uptime = Uptime.objects.select_for_update().get_or_create(pk=1)[0]
    now = timezone.now()
    uptime.seconds, uptime.noted_at = uptime.seconds + _silence(uptime.noted_at, now), now
    uptime.save()


def _silence(since: datetime, now: datetime) -> float:
    """The seconds since a note, or none if the site was down."""
    seconds = (now - since).total_seconds()
    return seconds if 0 <= seconds <= LONGEST_SILENCE else 0
