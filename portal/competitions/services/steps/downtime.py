"""Moves deadlines back by the length of an outage, just as the games' clocks stop during one.

Deadlines are stored as ordinary times. `site_epoch()` moves forward by the length of each outage,
and a competition stores the value that it last saw, so the difference is the time to give back.
"""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from portal.competitions import log_lines, notices
from portal.competitions.models import Competition, Entry
from portal.competitions.services.steps.announcements import log, notify_entrants
from portal.matches.site_time import site_epoch

ROUNDING = timedelta(seconds=1)
"""Epochs this close differ only by rounding. The shortest outage is much longer."""
WORTH_MENTIONING = timedelta(minutes=5)


def allow_for_downtime(competition: Competition) -> None:
    """Call this under the lock, before anything reads or sets a deadline."""
    epoch = site_epoch()
    lost = epoch - (competition.site_epoch or epoch)
    if competition.site_epoch and abs(lost) < ROUNDING:
        return
    competition.site_epoch = epoch
    if lost < ROUNDING or competition.is_over:
        return
    now = timezone.now()
    if competition.ends_at and now - lost < competition.ends_at <= now:
        competition.ends_at += lost
    if competition.is_open:
        _postpone_start(competition, now - lost, now)
    elif not competition.paused_at:  # The end of a pause gives back all the time that it took.
        postpone_deadlines(competition, lost)
        if lost >= WORTH_MENTIONING:
            log(competition, log_lines.DEADLINES_MOVED())


def behind_on_downtime() -> QuerySet[Competition]:
    """The competitions whose deadlines have not yet been moved for an outage."""
    found: QuerySet[Competition] = Competition.objects.under_way()
    return found.filter(site_epoch__lt=site_epoch() - ROUNDING)


def postpone_deadlines(competition: Competition, lost: timedelta) -> None:
    """Move every deadline back by the length of a pause or outage that has just ended."""
    competition.fixtures.pending().update(deadline=F("deadline") + lost)
    competition.rounds.filter(started=False).update(starts_at=F("starts_at") + lost)
    competition.format.on_time_lost(lost)


def _postpone_start(competition: Competition, down: datetime, up: datetime) -> None:
    """Move a set start back, but only by the time that was lost for check-in or reconfirming."""
    if competition.entries.filter(status=Entry.Status.ASKED).exists():
        answering_since: datetime | None = down
    else:
        answering_since = competition.check_in_opens
    if competition.starts_at is None or answering_since is None or answering_since >= up:
        return
    lost = up - max(down, answering_since)
    competition.starts_at += lost
    if lost >= WORTH_MENTIONING:
        log(competition, log_lines.START_MOVED(when=competition.starts_at))
        notify_entrants(competition, notices.START_MOVED, when=competition.starts_at)
