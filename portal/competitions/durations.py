"""Lengths of time, and how pages and messages write them."""

import math
from datetime import timedelta

from django.template.defaultfilters import pluralize

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
NO_TIME, YEAR = timedelta(0), 365 * DAY


def in_words(length: timedelta) -> str:
    """Write a length in the largest unit that fits it exactly, as "36 hours" or "2 days"."""
    size, unit = next(
        (each for each in ((DAY, "day"), (HOUR, "hour")) if not length % each[0]),
        (MINUTE, "minute"),
    )
    return counted(math.ceil(length / size), unit)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{pluralize(count)}"
