"""Writes club nights as iCalendar feeds.

Each night is an event of its own, with no recurrence rule, so that one which is moved or called off
needs no exception that a calendar program could misread.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from icalendar import Calendar, Event, Timezone, vDuration

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.nights.models import Answer, Night

KEPT_FOR = timedelta(days=90)
"""A night stays in the feeds this long after it was held."""
MOST_EVENTS = 1500
REFRESH = timedelta(hours=6)

Linker = Callable[[str], str]
"""Makes an absolute URL of a path."""


def club_calendar(club: Club, link: Linker) -> bytes:
    nights = _recent(Night.objects.of_club(club))
    return _calendar(str(club), nights, [_event(night, link) for night in nights])


def personal_calendar(player: Player, link: Linker) -> bytes:
    """The nights of all the player's clubs, without those to which they said no.

    Only a night at which they have a place blocks their time. The others are tentative.
    """
    answers = {each.night_id: each for each in player.night_answers.all()}
    refused = player.night_answers.filter(reply=Answer.Reply.NO).values("night")
    theirs = Night.objects.filter(series__club__memberships__player=player).exclude(pk__in=refused)
    nights, events = _recent(theirs), []
    for night in nights:
        answer = answers.get(night.pk)
        has_place = answer is not None and answer.reply == Answer.Reply.YES and not answer.waiting
        events.append(_event(night, link, is_certain=has_place))
    return _calendar("Club nights", nights, events)


def _recent(nights: QuerySet[Night]) -> list[Night]:
    recent = nights.filter(starts_at__gte=timezone.now() - KEPT_FOR)
    return list(recent.select_related("series__club")[:MOST_EVENTS])


def _calendar(name: str, nights: Iterable[Night], events: Iterable[Event]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Rosarium//Club nights//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    years = defaultdict(list)
    for night in nights:
        years[night.series.zone.key].append(night.starts_at.year)
    for zone, some in years.items():
        if zone != "UTC":
            calendar.add_component(_time_zone(zone, min(some), max(some)))
    for event in events:
        calendar.add_component(event)
    written: bytes = calendar.to_ical()
    return written


def _event(night: Night, link: Linker, *, is_certain: bool = True) -> Event:
    event, zone = Event(), night.series.zone
    status = "CANCELLED" if night.called_off else "CONFIRMED" if is_certain else "TENTATIVE"
    properties: dict[str, Any] = {
        "uid": f"night-{night.public_id}@rosarium",
        "dtstamp": night.changed_at,
        "sequence": night.sequence,
        "dtstart": _local(night.starts_at, zone),
        "dtend": _local(night.ends_at, zone),
        "summary": night.name,
        "location": night.place,
        "description": _plain(f"{night.club}\n{night.series.description}"),
        "url": link(night.get_absolute_url()),
        "status": status,
        "transp": "OPAQUE" if status == "CONFIRMED" else "TRANSPARENT",
    }
    for name, value in properties.items():
        if value != "":
            event.add(name, value)
    return event


def _local(moment: datetime, zone: ZoneInfo) -> datetime:
    """iCalendar cannot name the second of an hour that comes twice, so that one stays in UTC."""
    local = moment.astimezone(zone)
    return moment.astimezone(UTC) if local.fold else local


def _plain(text: str) -> str:
    """Without the control characters that iCalendar's text cannot hold."""
    return "\n".join("".join(filter(_is_allowed, line)) for line in text.splitlines())


def _is_allowed(letter: str) -> bool:
    return letter == "\t" or (letter >= " " and letter != "\x7f")


@lru_cache(maxsize=64)
def _time_zone(name: str, first_year: int, last_year: int) -> Timezone:
    """A zone's changes of offset, which take some milliseconds to work out."""
    first, last = date(first_year - 1, 12, 1), date(last_year + 1, 2, 1)
    return Timezone.from_tzinfo(ZoneInfo(name), name, first_date=first, last_date=last)
