"""Site time: the seconds for which the site has been up.

Game clocks run on it, so that nobody loses time during an outage. Every sweep records the total.
"""

from datetime import datetime, timedelta

from django.core.cache import caches
from django.db import transaction
from django.utils import timezone

from portal.matches.models import Uptime

OUTAGE_AFTER = 15
"""Seconds without a sweep, after which the site counts as having been down."""


def site_time() -> float:
    """The current site time: the last recorded total, plus the time since then."""
    # While the cached total is recent, a newer one would give the same answer.
    seconds, noted_at = caches["local"].get("uptime", (0, None))
    if noted_at is None or not _uptime_since(noted_at, timezone.now()):
        uptime = Uptime.objects.get_or_create(pk=1)[0]
        seconds, noted_at = uptime.seconds, uptime.noted_at
        caches["local"].set("uptime", (seconds, noted_at))
    return float(seconds + _uptime_since(noted_at, timezone.now()))


def site_epoch() -> datetime:
    """The wall-clock time minus the site time. It moves later by the length of each outage.

    An outage shows in it at once, before any sweep has recorded that the site is up again.
    """
    uptime, now = Uptime.objects.get_or_create(pk=1)[0], timezone.now()
    return now - timedelta(seconds=uptime.seconds + _uptime_since(uptime.noted_at, now))


@transaction.atomic
def record_uptime() -> None:
    """Add the time since the last call to the total, unless the gap was an outage."""
    uptime = Uptime.objects.select_for_update().get_or_create(pk=1)[0]
    now = timezone.now()
    uptime.seconds, uptime.noted_at = uptime.seconds + _uptime_since(uptime.noted_at, now), now
    uptime.save()


def _uptime_since(since: datetime, now: datetime) -> float:
    """The seconds between the two times, or 0 if the gap is so long that the site was down."""
    seconds = (now - since).total_seconds()
    return seconds if 0 <= seconds <= OUTAGE_AFTER else 0
