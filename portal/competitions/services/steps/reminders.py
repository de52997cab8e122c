"""Warns players and organisers before a deadline, so that no game is settled without notice."""

from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from portal.competitions import notices
from portal.competitions.durations import DAY
from portal.competitions.models import Competition
from portal.competitions.services.steps.announcements import notify

MOST_AT_ONCE = 200
"""The most games that one transaction sends reminders for. The next does the rest."""


def remind(competition: Competition) -> None:
    """Tell the players of each game whose deadline is near, and the organisers once for all."""
    unwarned = competition.fixtures.in_play().filter(reminded=False)
    near = unwarned.filter(deadline__lte=timezone.now() + warning_period(competition))
    fixtures = list(near.listed()[:MOST_AT_ONCE])
    for fixture in fixtures:
        players = [side.player for side in fixture.seated() if side.entry.is_active]
        kind, when = notices.DEADLINE_NEAR, fixture.deadline
        notify(competition, players, kind, about=fixture, game=fixture, when=when)
    if fixtures:
        near.filter(pk__in=[fixture.pk for fixture in fixtures]).update(reminded=True)
        first = min(fixture.deadline for fixture in fixtures if fixture.deadline)
        organisers = competition.club.organisers()
        notify(competition, organisers, notices.DEADLINES_NEAR, count=len(fixtures), when=first)


def next_reminder(competition: Competition) -> datetime | None:
    unwarned = competition.fixtures.in_play().filter(reminded=False)
    first: datetime | None = unwarned.aggregate(first=Min("deadline"))["first"]
    return first and first - warning_period(competition)


def warning_period(competition: Competition) -> timedelta:
    """How long before its deadline a game's players are warned."""
    return min(competition.round_length / 5, 3 * DAY)
