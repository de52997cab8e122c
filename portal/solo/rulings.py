"""What staff may do about cheating. Each ruling is logged with its reason."""

from django.db import transaction
from django.http import HttpRequest

from portal.accounts.identity import account_of
from portal.accounts.models import Player
from portal.accounts.notices import notify
from portal.records.keeping import void_records
from portal.records.models import Record
from portal.refusals import Conflict, Forbidden, Refusal
from portal.solo.models import Bar, Ruling

LONGEST_REASON = 500


@transaction.atomic
def void(staff: Player, record: Record, reason: str) -> None:
    reason = _log(staff, Ruling.Action.VOID, reason, record=record)
    if Record.objects.select_for_update(no_key=True).get(pk=record.pk).voided:
        raise Conflict("This game is void already.")
    void_records([record], reason)
    players = {placing.player for placing in record.placings.select_related("player")}
    text = f"Staff voided your game of {record.rules.title}: {reason}"
    notify(list(players), text, record.get_absolute_url())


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
    what = "barred you from" if barred else "let you back on"
    notify([player], f"Staff {what} the solo boards: {reason}", "/solo/")


def staff_of(request: HttpRequest) -> Player:
    user = account_of(request)
    if not user.is_staff:
        raise Forbidden("Only staff can do that.")
    return user.player


def _log(staff: Player, action: Ruling.Action, reason: str, **subject: Player | Record) -> str:
    reason = reason.replace("\0", "").strip()
    if not 0 < len(reason) <= LONGEST_REASON:
        raise Refusal(f"Give a reason, in up to {LONGEST_REASON} characters.", "invalid")
    Ruling.objects.create(staff=staff, action=action, reason=reason, **subject)
    return reason
