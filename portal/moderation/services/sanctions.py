"""Warning, silencing and suspending an account, and ending such a sanction."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from portal.accounts.models import Player, User
from portal.accounts.notifications.wording import Phrase, render_phrase
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.core.locking import lock_rows
from portal.moderation import notices
from portal.moderation.models import Report, Sanction
from portal.moderation.services.reports import close_report, require_staff

Kind = Sanction.Kind

NOTICES = {
    Kind.WARNING: notices.WARNED,
    Kind.SILENCE: notices.SILENCED,
    Kind.SUSPENSION: notices.SUSPENDED,
}
RESENT_WITHIN = timedelta(minutes=1)


@transaction.atomic
def impose(
    staff: Player,
    player: Player,
    *,
    kind: str,
    reason: str,
    days: int | None = None,
    report: Report | None = None,
) -> Sanction:
    """Sanction an account, and close the report that led to it.

    Without `days`, it lasts until it is lifted. A silence or a suspension replaces any other.
    """
    _check_authority(staff, player)
    if report and player not in report.accused():
        raise Refusal(f"That report is not about {player}.")
    lock_rows(player)
    now, current = timezone.now(), Sanction.objects.in_force().filter(player=player, kind=kind)
    term = timedelta(days=days) if days and kind != Kind.WARNING else None
    for recent in current.filter(staff=staff, reason=reason, created_at__gt=now - RESENT_WITHIN):
        if recent.until == (term and recent.created_at + term) and recent.report == report:
            return recent
    if kind != Kind.WARNING:
        current.update(ended_at=now, lifted_by=staff, lift_reason="Replaced by a new one.")
    sanction = Sanction(player=player, staff=staff, report=report, kind=kind, reason=reason)
    sanction.created_at, sanction.until = now, now + term if term else None
    sanction.save()
    NOTICES[Kind(kind)].send([player], reverse("reports"), term=_term(sanction), reason=reason)
    if kind == Kind.SUSPENSION:
        _set_active(player, False)
    if report and report.closed_at is None:
        close_report(staff, report)
    return sanction


@transaction.atomic
def lift(staff: Player, sanction: Sanction, reason: str) -> None:
    """End a sanction early, or take back a warning. It stays on the record, with this reason."""
    _check_authority(staff, sanction.player)
    if not _end(sanction, lifted_by=staff, lift_reason=reason):
        raise Conflict(f"That {sanction.kind} has ended already.")
    notices.LIFTED.send([sanction.player], reverse("reports"), kind=sanction.kind, reason=reason)


def end_served_suspensions() -> None:
    served = Sanction.objects.filter(kind=Kind.SUSPENSION, ended_at=None, until__lte=timezone.now())
    for sanction in served.select_related("player"):
        _end(sanction)


def explain(player: Player, kind: Kind) -> str:
    """A sentence for the player on their silence or suspension, or "" if they have none."""
    sanction = Sanction.objects.in_force().filter(player=player, kind=kind).first()
    if sanction is None:
        return ""
    phrase = NOTICES[kind](term=_term(sanction), reason=sanction.reason)
    return render_phrase(phrase, player.user.zone if player.user else None)


@transaction.atomic
def _end(sanction: Sanction, **fields: object) -> bool:
    """Returns whether it had yet to end. The last suspension to end reopens the account."""
    lock_rows(sanction.player)
    unended = Sanction.objects.filter(pk=sanction.pk, ended_at=None)
    if not unended.update(ended_at=timezone.now(), **fields):
        return False
    others = Sanction.objects.in_force().filter(player=sanction.player, kind=Kind.SUSPENSION)
    if sanction.kind == Kind.SUSPENSION and not others.exists():
        _set_active(sanction.player, True)
    return True


def _check_authority(staff: Player, player: Player) -> None:
    require_staff(staff)
    if player.user is None:
        raise Refusal("Only an account can be warned, silenced or suspended.")
    if player == staff:
        raise Refusal("Another member of staff must decide about your own account.")
    if player.user.is_staff and not (staff.user and staff.user.is_superuser):
        raise Forbidden("Only a superuser can decide about a member of staff.")


def _set_active(player: Player, active: bool) -> None:
    for user in User.objects.select_for_update(no_key=True).filter(pk=player.user_id or 0):
        user.is_active = active
        user.save()  # A full save also closes the account's open sockets.


def _term(sanction: Sanction) -> Phrase:
    return notices.UNTIL(when=sanction.until) if sanction.until else notices.INDEFINITELY()
