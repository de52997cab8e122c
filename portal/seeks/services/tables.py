"""Moving players between tables that are still waiting."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from portal.accounts.models import Player
from portal.core.exceptions import Conflict, Refusal
from portal.core.locking import lock_rows
from portal.matches.models import Match, Seat
from portal.matches.services import leaving, seating
from portal.seeks.models import Seek
from portal.seeks.queries import waits_alone
from portal.seeks.services import requests


@transaction.atomic
def switch_to_table(own: Match, player: Player, other: Match) -> Match:
    """Close the player's own table, and join another. If that fails, theirs stays open."""
    lock_rows(own, other)  # Two makers may each choose the other's table at the same moment.
    _close(own, player)
    try:
        return seating.join(other.pk, player).match
    except Refusal as refusal:
        detail = "That table is full." if refusal.code == "no_seat" else refusal.detail
        raise Conflict(f"{detail} Your own is still open.", refusal.code) from None


@transaction.atomic
def switch_to_seek(own: Match, player: Player, public_id: str) -> Seek:
    """Close the player's own table, and accept a request. If that fails, theirs stays open."""
    _close(own, player)
    return requests.accept(public_id, player)


def separate(blocker: Player, blocked: Player) -> None:
    """Part two players at each waiting table. The blocker leaves, unless the table is theirs."""
    tables = Match.objects.filter(status=Match.Status.WAITING)
    for player in (blocker, blocked):
        seats = Seat.objects.filter(player=player)
        tables = tables.filter(Q(maker=player) | Q(pk__in=seats.values("match")))
    for pk, maker in tables.order_by("pk").values_list("pk", "maker"):
        with suppress(Refusal):  # The game has just begun, or the player has just left.
            leaving.leave_waiting_room(pk, blocked if maker == blocker.pk else blocker)


def _close(own: Match, player: Player) -> None:
    if not waits_alone(Match.objects.select_for_update(no_key=True).get(pk=own.pk), player):
        raise Conflict("Someone has joined your table meanwhile, or it has closed.", "closed")
    leaving.leave_waiting_room(own.pk, player)
