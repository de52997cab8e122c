"""Cancelling a competition, and taking that back."""

from django.utils import timezone

from portal.accounts.models import Player
from portal.competitions import log_lines, notices
from portal.competitions.models import Competition, Entry, Fixture
from portal.competitions.services import entries
from portal.competitions.services.lifecycle import continue_briefly, locked_for_organiser
from portal.competitions.services.steps.announcements import log, notify
from portal.competitions.services.steps.starting import forget_start_time
from portal.core.exceptions import Conflict


def cancel(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Cancel it. Finished games keep their records, and the others are void until `restore`."""
    with locked_for_organiser(competition, actor):
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        fixtures = competition.fixtures
        competition.format.on_cancelled()
        competition.called_off.add(*fixtures.pending().values_list("pk", flat=True))
        fixtures.filter(status=Fixture.Status.PLANNED).update(status=Fixture.Status.VOID)
        competition.status, competition.paused_at = Competition.Status.CANCELLED, None
        competition.ends_at = competition.ends_at or timezone.now()
        log(competition, log_lines.CANCELLED(), actor, reason=reason)
        notify(competition, _entrants(competition), notices.CANCELLED, actor=actor)
    continue_briefly(competition)


def restore(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Undo a cancellation. The games that were in play begin afresh."""
    with locked_for_organiser(competition, actor):
        if competition.status != Competition.Status.CANCELLED:
            raise Conflict(f"{competition} is not cancelled.")
        had_begun, now = competition.entries.seeded().exists(), timezone.now()
        if had_begun and competition.legacy_standings:
            raise Conflict(
                "It was cancelled under an earlier release, which did not keep its remaining games."
                " Set up another instead."
            )
        competition.legacy_standings = False
        if competition.ends_at and competition.ends_at <= now:
            competition.ends_at = None
        if had_begun:
            _resume(competition)
        else:
            _reopen_entries(competition)
        entries.take_out_former_members(competition)
        log(competition, log_lines.RESTORED(), actor, reason=reason)
        notify(competition, _entrants(competition), notices.RESTORED, actor=actor)
        entries.fill_from_waiting_list(competition)
    continue_briefly(competition)


def _resume(competition: Competition) -> None:
    competition.status = Competition.Status.RUNNING
    competition.entries.update(active_at=timezone.now())
    never_started = competition.called_off.filter(status=Fixture.Status.VOID, finished_at=None)
    ids = list(never_started.values_list("pk", flat=True))
    never_started.update(status=Fixture.Status.PLANNED)
    competition.called_off.remove(*ids)


def _reopen_entries(competition: Competition) -> None:
    """Open entries again. A start time that has passed is cleared, or moved on a later season."""
    competition.status, now = Competition.Status.OPEN, timezone.now()
    has_passed = competition.starts_at is not None and competition.starts_at <= now
    if not has_passed or competition.format.starts_when_created:
        return
    forget_start_time(competition)
    if competition.season > 1:
        competition.starts_at = now + competition.season_break


def _entrants(competition: Competition) -> list[Player]:
    listed = competition.entries.exclude(status=Entry.Status.WITHDRAWN)
    return [entry.player for entry in listed.in_order()]
