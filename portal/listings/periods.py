"""The periods that figures can be filtered by.

A period is a year ("2026"), a month ("2026-03") or all time (""), in UTC.
"""

import re
from datetime import UTC, datetime

from dateutil.relativedelta import relativedelta
from django.utils import timezone

PERIOD = re.compile(r"[12][0-9]{3}(-(0[1-9]|1[0-2]))?")


def periods_of(moment: datetime) -> tuple[str, str, str]:
    """Return the three periods that contain the moment: all time, its year and its month."""
    moment = moment.astimezone(UTC)
    return "", f"{moment.year}", f"{moment.year}-{moment.month:02}"


def bounds(period: str) -> tuple[datetime, datetime]:
    """Return the start (inclusive) and end (exclusive) of a year or month."""
    year, _, month = period.partition("-")
    start = datetime(int(year), int(month or 1), 1, tzinfo=UTC)
    return start, start + relativedelta(months=1 if month else 12)


def period_label(period: str) -> str:
    return f"{bounds(period)[0]:%B %Y}" if "-" in period else period or "All time"


def periods_since(first: datetime | None) -> list[str]:
    """List the periods for a filter: all time, each year since `first`, and up to twelve months."""
    now = timezone.now()
    first = min(first or now, now)
    years = [str(year) for year in range(now.year, first.year - 1, -1)]
    months = [periods_of(now - relativedelta(months=back))[2] for back in range(12)]
    return ["", *years, *(month for month in months if month >= periods_of(first)[2])]
