"""Creating, changing and ending a series of nights, and moving or calling off one of them."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.forms import model_to_dict
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.names import clean_name
from portal.accounts.time_zones import known_zones
from portal.clubs.models import Club
from portal.clubs.services.membership import lock_club, require_organiser
from portal.core.exceptions import Conflict, Refusal
from portal.nights import notices
from portal.nights.models import Night, Series
from portal.nights.recurrence import days_of
from portal.nights.services import news
from portal.nights.services.answers import REMIND_BEFORE, fill_places
from portal.nights.services.locking import locked
from portal.social.signals import about_to_speak

HORIZON = timedelta(weeks=53)
"""How far ahead the nights of a repeating series are stored."""
YEARS_BACK, YEARS_AHEAD = 2, 20
MOST_UPCOMING = 1000
"""A club with this many nights to come can plan no more."""
TEXTS = ("name", "place", "description")
SCHEDULE = ("first_day", "hour", "time_zone", "repeat", "ends_on")


@transaction.atomic
def create_series(club: Club, actor: Player, **settings: Any) -> Series:
    """Plan one night, or a repeating one. The same request again gives the same series.

    `starts_at` is the first start. Without a time zone of its own, it is in `time_zone`.
    """
    require_organiser(club, actor)
    about_to_speak.send(Player, player=actor)
    lock_club(club)
    series = Series(club=club, time_zone=actor.user.time_zone if actor.user else "UTC")
    _apply(series, settings)
    same = {name: getattr(series, name) for name in ("name", "place", *SCHEDULE)}
    if existing := club.night_series.filter(**same).first():
        return existing
    if Night.objects.of_club(club).upcoming().count() >= MOST_UPCOMING:
        raise Conflict(f"A club can have {MOST_UPCOMING:,} nights to come. End a series first.")
    series.planned_until = _horizon(series)
    series.save()
    _add_nights(series, _days(series))
    if first := series.nights.upcoming().first():
        values = news.values_of(first)
        if series.repeat:
            values["when"] += f". {series.pattern}"
        news.announce(club, actor, notices.PLANNED, first.get_absolute_url(), **values)
    return series


@transaction.atomic
def change_series(series: Series, actor: Player, **settings: Any) -> None:
    """Change the nights to come. One that stays on its day keeps its answers."""
    require_organiser(series.club, actor)
    if not settings.keys().isdisjoint(TEXTS):
        about_to_speak.send(Player, player=actor)
    _lock(series)
    before = model_to_dict(series)
    _apply(series, settings)
    changed = {name for name, value in model_to_dict(series).items() if value != before[name]}
    if is_rescheduled := not changed.isdisjoint(SCHEDULE):
        series.planned_until = _horizon(series)
    series.save()
    upcoming = series.nights.upcoming()
    list(upcoming.select_for_update(no_key=True))  # Takes the lock of each.
    if is_rescheduled or ("starts_at" in settings and not series.repeat):
        _reschedule(series)
    length = timedelta(minutes=series.minutes)
    upcoming.update(
        ends_at=F("starts_at") + length, sequence=F("sequence") + 1, changed_at=timezone.now()
    )
    for night in upcoming.filter(answers__waiting=True).distinct():
        fill_places(night)
    if is_rescheduled or "place" in changed:
        _announce_change(series, actor)


@transaction.atomic
def end_series(series: Series, actor: Player) -> bool:
    """Delete the nights to come. Returns whether the series stays, because some were held."""
    require_organiser(series.club, actor)
    _lock(series)
    if series.nights.upcoming().filter(called_off=False).exists():
        path = series.club.get_absolute_url()
        news.announce(series.club, actor, notices.SERIES_ENDED, path, name=series.name)
    _not_begun(series.nights.upcoming()).delete()
    if series.nights.count() == _not_begun(series.nights.all()).count():
        series.delete()
        return False
    series.ends_on = series.planned_until = max(series.first_day, series.today())
    series.save()
    return True


def due_for_more_nights() -> QuerySet[Series]:
    goes_on = Q(ends_on=None) | Q(ends_on__gt=F("planned_until"))
    soon = timezone.localdate() + HORIZON - timedelta(weeks=1)
    return Series.objects.exclude(repeat="").filter(goes_on, planned_until__lt=soon)


@transaction.atomic
def add_more_nights(series: Series) -> None:
    """Store the nights that have come within the horizon."""
    _lock(series)
    planned, series.planned_until = series.planned_until, _horizon(series)
    series.save()
    _add_nights(series, [day for day in _days(series) if day > planned])


def change_night(
    night: Night,
    actor: Player,
    *,
    starts_at: datetime | None = None,
    place: str | None = None,
    called_off: bool | None = None,
) -> None:
    """Move one night, call it off or put it back on. It keeps its answers in each case."""
    require_organiser(night.club, actor)
    with locked(night):
        old_name, before = str(night), (night.starts_at, night.place, night.called_off)
        if starts_at is not None:
            night.set_start(_checked_start(starts_at, night.series))
            night.moved = night.starts_at != night.series.start_on(night.day)
        if place is not None:
            night.own_place = "" if place == night.series.place else clean_name(place)
        if called_off is not None:
            night.called_off = called_off
        if (night.starts_at, night.place, night.called_off) == before:
            return
        if night.called_off and night.tables.exists():
            raise Conflict("This night has tables, so it took place. Break them up first.")
        night.reminded = _is_near(night) if night.starts_at != before[0] else night.reminded
        night.sequence, night.changed_at = night.sequence + 1, timezone.now()
        night.save()
        fill_places(night)
        was_off = before[2]
        if not (night.is_over or (was_off and night.called_off)):
            kind = notices.BACK_ON if was_off else notices.MOVED
            kind = notices.CALLED_OFF if night.called_off else kind
            values = news.values_of(night) | {"night": old_name}
            news.announce(night.club, actor, kind, night.get_absolute_url(), **values)


def _apply(series: Series, settings: dict[str, Any]) -> None:
    """Set and validate the settings on the instance, without saving it."""
    settings = dict(settings)
    starts_at = settings.pop("starts_at", None)
    for name, value in settings.items():
        setattr(series, name, value)
    series.name, series.place = clean_name(series.name), clean_name(series.place)
    series.repeat = series.repeat or ""
    if series.time_zone not in known_zones():
        raise Refusal("That is no time zone. Give one such as Europe/London.", "invalid")
    if starts_at:
        local = _checked_start(starts_at, series)
        series.first_day, series.hour = local.date(), local.time().replace(microsecond=0, fold=0)
    if series.repeat and series.ends_on and series.ends_on < series.first_day:
        raise Refusal("The last day cannot come before the first.", "invalid")


def _checked_start(moment: datetime, series: Series) -> datetime:
    """The moment in the series' time zone, to which a naive one is taken to belong."""
    year = timezone.now().year
    if not year - YEARS_BACK <= moment.year <= year + YEARS_AHEAD:
        raise Refusal(
            f"A night starts from {year - YEARS_BACK} to {year + YEARS_AHEAD}.", "invalid"
        )
    zone = series.zone
    return moment.astimezone(zone) if timezone.is_aware(moment) else moment.replace(tzinfo=zone)


def _reschedule(series: Series) -> None:
    """Bring the nights to come into line with the series' days and hour."""
    days = _days(series)
    open_to_change: QuerySet[Night]
    if not series.repeat and series.nights.count() == 1:
        series.nights.update(day=series.first_day, moved=False)
        open_to_change = series.nights.all()
    else:
        open_to_change = _not_begun(series.nights.upcoming().filter(day__gte=series.today()))
        open_to_change.exclude(day__in=days).delete()
    for night in open_to_change.filter(moved=False):
        if night.starts_at != series.start_on(night.day):
            night.set_start(series.start_on(night.day))
            night.reminded = _is_near(night)
            night.save()
    stored = set(series.nights.values_list("day", flat=True))
    _add_nights(series, [day for day in days if day >= series.today() and day not in stored])


def _announce_change(series: Series, actor: Player) -> None:
    if following := series.nights.upcoming().filter(called_off=False).first():
        when = following.when
        if series.repeat:
            until = f" until {series.ends_on:%d %B %Y}" if series.ends_on else ""
            when = f"{series.pattern}{until}, next on {when}"
        values = {"name": series.name, "when": news.at_place(when, series.place)}
        path = following.get_absolute_url()
        news.announce(series.club, actor, notices.SERIES_CHANGED, path, **values)
    else:
        path = series.get_absolute_url()
        news.announce(series.club, actor, notices.SERIES_ENDED, path, name=series.name)


def _add_nights(series: Series, days: list[date]) -> None:
    nights = [Night(series=series, day=day) for day in days]
    for night in nights:
        night.set_start(series.start_on(night.day))
        night.reminded = _is_near(night)
    Night.objects.bulk_create(nights, ignore_conflicts=True)


def _days(series: Series) -> list[date]:
    last = min(series.planned_until, series.ends_on or series.planned_until)
    return days_of(series.first_day, series.repeat, last)


def _horizon(series: Series) -> date:
    return max(series.first_day, series.today()) + HORIZON


def _is_near(night: Night) -> bool:
    """So near that the news of it does for a reminder."""
    return night.starts_at <= timezone.now() + REMIND_BEFORE


def _not_begun(nights: QuerySet[Night]) -> QuerySet[Night]:
    return nights.filter(attendance=None, tables=None)


def _lock(series: Series) -> None:
    try:
        series.refresh_from_db(from_queryset=Series.objects.select_for_update(no_key=True))
    except Series.DoesNotExist:
        raise Conflict("This series has been deleted.") from None
