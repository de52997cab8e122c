"""A warning before a deadline, so that no game is settled by rule without notice."""

from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from portal.competitions.announcements import tell
from portal.competitions.models import Competition
from portal.competitions.terms import DAY, counted


def remind(competition: Competition) -> None:
    """Tell the players of each game whose deadline is near, and the organisers once for all."""
    unwarned = competition.fixtures.in_play().filter(reminded=False)
    near = unwarned.filter(deadline__lte=timezone.now() + _notice(competition))
    fixtures = list(near.listed())
    for fixture in fixtures:
        players = [side.player for side in fixture.seated() if side.entry.is_active]
        text = f"{fixture} has no result yet. Finish by"
        tell(competition, players, text, about=fixture, when=fixture.deadline)
    if fixtures:
        near.update(reminded=True)
        text = f"The deadline is near for {counted(len(fixtures), 'game')}. You can extend it until"
        first = min(fixture.deadline for fixture in fixtures if fixture.deadline)
        tell(competition, competition.club.organisers(), text, when=first)


def next_reminder(competition: Competition) -> datetime | None:
    unwarned = competition.fixtures.in_play().filter(reminded=False)
    first: datetime | None = unwarned.aggregate(first=Min("deadline"))["first"]
    return first and first - _notice(competition)


def _notice(competition: Competition) -> timedelta:
    return min(competition.round_length / 5, 3 * DAY)
