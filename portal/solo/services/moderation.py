"""Staff's actions against cheating. Each is logged with its reason."""

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from portal.accounts.identity import account_of
from portal.accounts.models import Player
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.records.models import Record
from portal.records.services import void_records
from portal.solo import notices
from portal.solo.models import Bar, Ruling

LONGEST_REASON = 500


@transaction.atomic
def void(staff: Player, record: Record, reason: str) -> None:
    reason = _log(staff, Ruling.Action.VOID, reason, record=record)
    if Record.objects.select_for_update(no_key=True).get(pk=record.pk).voided:
        raise Conflict("This game is void already.")
    void_records([record], reason)
    players = {placing.player for placing in record.placings.select_related("player")}
    notices.VOIDED.send(players, record.get_absolute_url(), game=record.rules.title, reason=reason)


@transaction.atomic
def set_barred(staff: Player, player: Player, barred: bool, reason: str) -> None:
    reason = _log(staff, Ruling.Action.BAR if barred else Ruling.Action.LIFT, reason, player=player)
    if player.user is None:
        raise Refusal("Only an account can be barred.")
    if barred:
        changed = Bar.objects.get_or_create(player=player)[1]
    else:
        changed = bool(Bar.objects.filter(player=player).delete()[0])
    if not changed:
        raise Conflict(f"{player} is barred already." if barred else f"{player} is not barred.")
    notice = notices.BARRED if barred else notices.UNBARRED
    notice.send([player], reverse("solo"), reason=reason)


def staff_of(request: HttpRequest) -> Player:
    """Return the logged-in player, or raise Forbidden if they are not staff."""
    user = account_of(request)
    if not user.is_staff:
        raise Forbidden("Only staff can do that.")
    return user.player


def _log(staff: Player, action: Ruling.Action, reason: str, **subject: Player | Record) -> str:
    """Validate the reason, log the ruling, and return the reason as stored."""
    reason = reason.replace("\0", "").strip()
    if not 0 < len(reason) <= LONGEST_REASON:
        raise Refusal(f"Give a reason, in up to {LONGEST_REASON} characters.", "invalid")
    Ruling.objects.create(staff=staff, action=action, reason=reason, **subject)
    return reason
