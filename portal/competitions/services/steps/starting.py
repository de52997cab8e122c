"""Beginning a competition: who plays, and in which order they are seeded."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notifications.wording import Phrase
from portal.competitions import log_lines, notices
from portal.competitions.models import Competition, Entry
from portal.competitions.services.steps import admissions
from portal.competitions.services.steps.announcements import log, notify
from portal.core.exceptions import Conflict


def starting_field(competition: Competition) -> list[Entry]:
    """Who would play if it began now. The waiting list fills the places of those not checked in."""
    listed = competition.entries.in_order()
    field = [*listed.active(), *listed.filter(status=Entry.Status.WAITING)]
    if competition.is_checking_in:
        field = [entry for entry in field if entry.checked_in]
    return field[: max(competition.capacity or len(field), listed.active().count())]


def start(competition: Competition, field: list[Entry]) -> None:
    """Seed the entrants and mark it running. Refuses if there would be too many games."""
    playing = competition.entries.filter(pk__in=[entry.pk for entry in field])
    left_out = competition.entries.exclude(pk__in=playing).exclude(status=Entry.Status.WITHDRAWN)
    notify(competition, [entry.player for entry in left_out.in_order()], notices.LEFT_OUT)
    left_out.update(status=Entry.Status.WITHDRAWN)
    playing.update(status=Entry.Status.ENTERED, active_at=timezone.now())

    format = competition.format
    groups = format.starting_groups(field)
    if fault := format.why_too_large([len(group) for group in groups]):
        raise Conflict(fault, "too_large")
    seeded: list[Entry] = []
    for division, group in enumerate(groups, 1):
        for entry in group:
            seeded.append(entry)
            entry.seed, entry.division = len(seeded), division if format.has_divisions else None
    admissions.store(seeded, ["seed", "division"])

    competition.status, competition.starts_at = Competition.Status.RUNNING, timezone.now()
    format.on_start(seeded)


def prepare(competition: Competition) -> None:
    """Open check-in, and start the competition, when the set time for each has come."""
    if competition.is_checking_in and not competition.check_in_announced:
        competition.check_in_announced = True
        listed = competition.entries.exclude(status=Entry.Status.WITHDRAWN).filter(checked_in=False)
        players = [entry.player for entry in listed.in_order()]
        notify(competition, players, notices.CHECK_IN, when=competition.starts_at)
    if competition.quorum:
        _follow_quorum(competition, competition.quorum)
    if competition.starts_at is None or competition.starts_at > timezone.now():
        return
    field = starting_field(competition)
    if len(field) < competition.format.fewest_entrants:
        _postpone(competition, log_lines.TOO_FEW())
        return
    try:
        with transaction.atomic():
            start(competition, field)
    except Conflict as refusal:
        _postpone(competition, refusal.detail)
    else:
        log(competition, log_lines.STARTED_ON_TIME())


def forget_start_time(competition: Competition) -> None:
    """Clear the start time and the check-in, so that an organiser must start it."""
    competition.starts_at, competition.check_in_announced = None, False
    competition.check_in = timedelta(0)


def _follow_quorum(season: Competition, quorum: int) -> None:
    """Set a start time once enough have entered, and clear it if too few are left by then."""
    now = timezone.now()
    if season.starts_at and season.starts_at > now:
        return
    # The site's bots alone would keep the workers busy for ever.
    has_enough = season.entries.active().exclude(player__kind=Player.Kind.BOT).count() >= quorum
    if season.starts_at and not has_enough:
        season.starts_at = None
        log(season, log_lines.AWAITS_QUORUM(count=quorum))
    elif has_enough and not season.starts_at:
        season.starts_at = now + season.season_break
        if season.season_break:
            entries = list(season.entries.placed().in_order())
            for kind, is_active in ((notices.HAS_QUORUM, True), (notices.RECONFIRM, False)):
                players = [entry.player for entry in entries if entry.is_active == is_active]
                notify(season, players, kind, when=season.starts_at)


def _postpone(competition: Competition, why: Phrase | str) -> None:
    forget_start_time(competition)
    competition.quorum = None
    log(competition, log_lines.POSTPONED(why=why))
    notify(competition, competition.club.organisers(), notices.POSTPONED, why=why)
