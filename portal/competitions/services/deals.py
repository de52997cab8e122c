"""Playing a duplicate competition's open deal, and an organiser's remedies for its deals."""

from django.utils import timezone

from portal.accounts.models import Player
from portal.competitions import log_lines, notices
from portal.competitions.formats.duplicate_deals import start_attempt
from portal.competitions.models import Competition, Deal
from portal.competitions.services import entries
from portal.competitions.services.lifecycle import (
    continue_briefly,
    locked,
    locked_for_organiser,
    require_running,
)
from portal.competitions.services.steps.announcements import log, notify, notify_entrants
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.matches.models import Match
from portal.records.models import Record
from portal.records.services import restore_for_club, void_for_club


def play(competition: Competition, player: Player) -> Match:
    """The entrant's one attempt at the open deal. It is started if they have none."""
    _require_deals(competition)
    continue_briefly(competition)  # The deal's time may be up, and the next one due.
    with locked(competition):
        require_running(competition)
        entry = competition.entries.active().filter(player=player).first()
        if entry is None:
            raise Forbidden(f"Enter {competition} first.", "not_entered")
        deal = competition.deals.open().first()
        if deal is None or deal.closes_at <= (competition.paused_at or timezone.now()):
            raise Conflict("No deal is open just now. Try again in a moment.", "no_deal")
        attempt = deal.attempts.filter(entry=entry).first()
        return attempt.match if attempt and attempt.match else start_attempt(deal, entry)


def enter_and_play(competition: Competition, player: Player) -> Match | None:
    """Enter if need be, and play. None if the player must wait for the start or for a place."""
    _require_deals(competition)
    entry = entries.enter(competition, player)
    return play(competition, player) if entry.is_active and competition.is_running else None


def close_deal(
    competition: Competition, actor: Player | None, *, deal: int, reason: str = ""
) -> None:
    """Close the open deal early. It is named, so that a repeat cannot close the next one too."""
    with locked_for_organiser(competition, actor):
        require_running(competition)
        if competition.paused_at:
            raise Conflict("The clocks are paused. Restart them first.")
        if not competition.deals.open().filter(number=deal).update(closes_at=timezone.now()):
            raise Conflict(f"Deal {deal} is not open.", "no_deal")
        log(competition, log_lines.CLOSED_DEAL(number=deal), actor, reason=reason)
        notify_entrants(competition, notices.DEAL_CLOSED_EARLY, number=deal)
    continue_briefly(competition)


def void_attempt(
    competition: Competition, actor: Player | None, *, deal: int, player: str, reason: str = ""
) -> None:
    """Score an entrant's game at a closed deal as if they had not played it."""
    with locked_for_organiser(competition, actor):
        entrant = entries.entrant_named(competition, player)
        record = _record_of(competition, deal, entrant)
        if not record.void_for_club:
            void_for_club(record, reason or "Voided by an organiser")
            line = log_lines.VOIDED_ATTEMPT(player=entrant, number=deal)
            log(competition, line, actor, reason=reason)
            notify(competition, [entrant], notices.ATTEMPT_VOIDED, number=deal)


def restore_attempt(
    competition: Competition, actor: Player | None, *, deal: int, player: str, reason: str = ""
) -> None:
    """Undo `void_attempt`."""
    with locked_for_organiser(competition, actor):
        entrant = entries.entrant_named(competition, player)
        record = _record_of(competition, deal, entrant)
        if record.voided:
            raise Conflict("The site's staff have voided that game, so it stays void.")
        if record.void_for_club:
            restore_for_club(record)
            line = log_lines.RESTORED_ATTEMPT(player=entrant, number=deal)
            log(competition, line, actor, reason=reason)
            notify(competition, [entrant], notices.ATTEMPT_RESTORED, number=deal)


def _require_deals(competition: Competition) -> None:
    if not competition.format.has_deals:
        raise Refusal(f"{competition} has no deals: its games are paired.", "no_deals")


def _record_of(competition: Competition, number: int, player: Player) -> Record:
    deal: Deal | None = competition.deals.closed().filter(number=number).first()
    if deal is None:
        raise Conflict(f"Deal {number} has not closed.", "no_deal")
    games = Record.objects.filter(match__attempt__deal=deal, match__attempt__entry__player=player)
    record: Record | None = games.first()
    if record is None:
        raise Conflict(f"{player} finished no game at deal {number}.")
    return record
