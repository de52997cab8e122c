"""The days on which a series of nights falls. These are calendar days, free of any time zone."""

from datetime import date, datetime, time

from dateutil import rrule
from django.db import models


class Repeat(models.TextChoices):
    WEEKLY = "weekly", "Every week"
    FORTNIGHTLY = "fortnightly", "Every two weeks"
    MONTHLY = "monthly", "Every month, as in “the second Thursday”"


def days_of(first: date, repeat: str, last: date) -> list[date]:
    """The days from `first` to `last`, both included. Without a repeat, only the first."""
    start, until = datetime.combine(first, time()), datetime.combine(last, time())
    if not repeat:
        return [first]
    if repeat == Repeat.MONTHLY:
        weekday = rrule.weekday(first.weekday(), week_of_month(first))
        days = rrule.rrule(rrule.MONTHLY, start, until=until, byweekday=weekday)
    else:
        interval = 2 if repeat == Repeat.FORTNIGHTLY else 1
        days = rrule.rrule(rrule.WEEKLY, start, interval, until=until)
    return [day.date() for day in days]


def week_of_month(day: date) -> int:
    """1 to 4, or -1 for the last: not every month has a fifth Thursday."""
    week = (day.day + 6) // 7
    return -1 if week == 5 else week


def in_words(first: date, repeat: str) -> str:
    """Such as "Every other Thursday"."""
    if repeat == Repeat.MONTHLY:
        week = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}[week_of_month(first)]
        return f"The {week} {first:%A} of each month"
    return f"Every {'other ' if repeat == Repeat.FORTNIGHTLY else ''}{first:%A}"
