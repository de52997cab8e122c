"""Looks up time zones by the names that accounts store and browsers report."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

known_zones = cache(available_timezones)


def zone_named(name: str) -> ZoneInfo:
    """The zone of this name, or UTC if this machine does not know it."""
    return ZoneInfo(name if name in known_zones() else "UTC")
