"""Banning a player from a club. `membership` and `guests` keep the banned out."""

from django.db import transaction
from django.urls import reverse

from portal.accounts.models import Player
from portal.clubs import notices
from portal.clubs.models import Ban, Club, LogEntry
from portal.clubs.queries import Directory
from portal.clubs.services.membership import (
    end_membership,
    find_member,
    lock_club,
    require_organiser,
)
from portal.core.exceptions import Refusal
from portal.core.locking import lock_rows


@transaction.atomic
def ban(club: Club, actor: Player | None, name: str, reason: str = "") -> Ban:
    """Ban a member, a removed guest or any account. Banning again only replaces the reason."""
    lock_club(club)
    require_organiser(club, actor)
    player = player_to_ban(club, name)
    if player == actor:
        raise Refusal("You cannot ban yourself.")
    lock_rows(player)
    # A guest comes back only by being put back, so theirs must stay a removal that can be undone.
    was_member = end_membership(club, player, can_undo=player.kind == Player.Kind.GUEST)
    made, is_new = club.bans.get_or_create(player=player, defaults={"reason": reason})
    if not is_new and reason in ("", made.reason):
        return made
    made.reason = reason
    made.save()
    club.log.create(action=LogEntry.Action.BANNED, actor=actor, player=player, reason=reason)
    if was_member:
        # Without an actor, since the player is not told which organiser it was.
        notices.BANNED.send([player], reverse("clubs"), club=club, reason=reason)
    return made


@transaction.atomic
def lift_ban(club: Club, actor: Player | None, handle: str) -> None:
    """Let a player be invited again, or join an open club. It does not put them back."""
    lock_club(club)
    require_organiser(club, actor)
    for lifted in club.bans.filter(player__handle=handle).select_related("player"):
        lifted.delete()
        club.log.create(action=LogEntry.Action.UNBANNED, actor=actor, player=lifted.player)
        if not club.private:
            notices.UNBANNED.send([lifted.player], club.get_absolute_url(), actor=actor, club=club)


def player_to_ban(club: Club, name: str) -> Player:
    """The player of this name or handle: in the club, removed from it, or with an account."""
    removal = club.removals.filter(player__handle=name).select_related("player").first()
    found = (
        (removal.player if removal else None)
        or find_member(club, name)
        or Player.objects.account_named(name)
        or Directory(club).removed_guest(name)
        or Directory(club).banned(name)
    )
    if found is None:
        raise Refusal(f"Nobody here is called {name!r}.", "unknown_player")
    return found
