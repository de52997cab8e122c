"""Founds the house club, switches it on and off, and clears absentees off its ladders."""

from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.queries.lookups import played_sides
from portal.competitions.services import cancelling, entries, setup
from portal.competitions.services.lifecycle import locked
from portal.competitions.services.steps.announcements import log, notify
from portal.core.exceptions import Forbidden
from portal.houseclub import notices, programme
from portal.houseclub.models import HouseClub
from portal.houseclub.queries import current_club
from portal.matches.models import Match
from portal.records.models import Record

ABSENT_AFTER = timedelta(days=60)


@transaction.atomic
def found_on_a_new_site() -> None:
    """Found it, unless the site has had one, or has games or clubs: then its staff decide."""
    if any(model.objects.exists() for model in (HouseClub, Club, Record, Match)):
        return
    house, is_new = HouseClub.objects.get_or_create(pk=1)
    if is_new:  # Otherwise another process that is starting came first.
        open_programme(_switch_on(house))


@transaction.atomic
def switch(staff: Player, *, on: bool) -> None:
    """Switch it on, founding it if need be, or cancel its competitions until it is on again."""
    if not (staff.user and staff.user.is_staff):
        raise Forbidden("Only staff can do that.")
    HouseClub.objects.get_or_create(pk=1)
    house = HouseClub.objects.select_for_update().get(pk=1)
    if on and not (house.is_on and house.club):
        club = _switch_on(house)
        for competition in house.suspended.filter(status=Competition.Status.CANCELLED):
            cancelling.restore(competition, staff)
        house.suspended.clear()
        if not club.competitions.under_way().exists():
            open_programme(club)
    elif not on and house.is_on:
        house.is_on = False
        house.save()
        house.suspended.set(Competition.objects.under_way().filter(club=house.club))
        for competition in house.suspended.order_by("pk"):
            cancelling.cancel(competition, staff, reason="The house club was switched off.")


def open_programme(club: Club) -> None:
    """Set up each competition of the programme that has none of its kind under way."""
    running = set(club.competitions.under_way().values_list("kind", "game"))
    for settings in programme.programme():
        if (settings["kind"], settings["game"]) not in running:
            setup.open_for_entries(setup.draft(club, **settings))


def drop_absentees() -> None:
    """Take those who have left the site off the ladders, where nothing else would remove them.

    A league leaves out whoever does not reconfirm, and duplicate whoever stops playing.
    """
    club = current_club()
    for ladder in club.competitions.under_way().filter(paused_at=None) if club else ():
        if ladder.format.has_challenges and _absentees(ladder):
            with locked(ladder):
                for entry in _absentees(ladder) if ladder.is_running else ():
                    entries.take_out(ladder, entry)
                    log(ladder, notices.LOG_ABSENT(player=entry.player, days=ABSENT_AFTER.days))
                    notify(ladder, [entry.player], notices.ABSENT, days=ABSENT_AFTER.days)
                entries.fill_from_waiting_list(ladder)


def _absentees(ladder: Competition) -> list[Entry]:
    """The people who have neither visited nor played here for long, and are not on holiday."""
    since = timezone.now() - ABSENT_AFTER
    played = played_sides().filter(fixture__competition=ladder, fixture__finished_at__gt=since)
    playing = Side.objects.filter(fixture__in=Fixture.objects.in_play().filter(competition=ladder))
    is_present = (
        Q(player__user__last_seen__gt=since)
        | Q(player__holidays__end__gt=since)
        | Q(pk__in=played.values("entry"))
        | Q(pk__in=playing.values("entry"))
    )
    settled = ladder.entries.active().filter(entered_at__lte=since, player__user__isnull=False)
    return list(settled.exclude(pk__in=settled.filter(is_present).values("pk")).in_order())


def _switch_on(house: HouseClub) -> Club:
    club = house.club or Club.objects.create(
        slug=_unused_slug(),
        name=programme.NAME,
        description=programme.DESCRIPTION,
        open=True,
        staff_run=True,
    )
    house.club, house.is_on = club, True
    house.save()
    return club


def _unused_slug() -> str:
    stem = slugify(programme.NAME)
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Club.objects.filter(slug=slug).exists())
