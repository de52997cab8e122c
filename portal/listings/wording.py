"""Puts places and numbers of players into words."""

from django.contrib.humanize.templatetags import humanize


def ordinal(number: int) -> str:
    return str(humanize.ordinal(number))


def table_size(seats: int) -> str:
    return f"{seats} players" if seats > 1 else "Solo"
