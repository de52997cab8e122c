"""Who belongs to a club: joining, leaving, removal, and the organiser's role."""

from itertools import count

from django.db import transaction
from django.urls import reverse

from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.clubs import notices
from portal.clubs.models import LONGEST_NAME, Club, LogEntry
from portal.clubs.queries import Directory
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.core.locking import lock_rows


def require_organiser(club: Club, player: Player | None) -> None:
    if not club.is_organised_by(player):
        raise Forbidden(f"Only an organiser of {club} can do that.", "not_organiser")


def lock_club(club: Club) -> None:
    """Lock the club's row until the transaction ends, and reload the instance from it."""
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))


@transaction.atomic
def join_club(club: Club, player: Player) -> None:
    if not (club.open or club.has_member(player) or club.has_banned(player)):
        raise Forbidden(f"{club} takes members by invitation. Ask one of its organisers.")
    admit(club, player)


def admit(club: Club, player: Player) -> None:
    """Add a member and notify the organisers, or raise Forbidden if the player is banned.

    The caller has checked that the club is open, or that the player is invited.
    """
    if not club.has_member(player):
        lock_rows(player)  # A ban in progress is either seen here, or removes the new member.
    if club.has_banned(player):
        raise Forbidden(f"You are banned from {club}.", "banned")
    if club.memberships.get_or_create(player=player)[1]:
        club.removals.filter(player=player).delete()
        club.invitations.filter(player=player).delete()
        tell_organisers(club, notices.JOINED, player)


@transaction.atomic
def remove_member(club: Club, actor: Player | None, player: Player) -> None:
    """Leave, or as an organiser remove someone. Their past games stay with the club."""
    if player != actor:
        require_organiser(club, actor)
    lock_club(club)
    if not end_membership(club, player, can_undo=player != actor):
        return
    if player == actor:
        tell_organisers(club, notices.LEFT, player)
    else:
        club.log.create(action=LogEntry.Action.REMOVED, actor=actor, player=player)
        notices.REMOVED.send([player], reverse("clubs"), actor=actor, club=club)


def end_membership(club: Club, player: Player, *, can_undo: bool) -> bool:
    """Returns whether the player was a member. The caller holds the club's lock."""
    _require_another_organiser(club, player)
    club.invitations.addressed_to(player).delete()
    place = club.memberships.filter(player=player).first()
    if place is None:
        return False
    place.delete()
    if can_undo:
        was = {"was_organiser": place.is_organiser, "joined_at": place.joined_at}
        club.removals.filter(player=player).delete()
        club.removals.create(player=player, **was)
    return True


def require_not_banned(club: Club, player: Player) -> None:
    """Refuse an organiser's attempt to bring a banned player back."""
    if club.has_banned(player):
        raise Conflict(f"{player} is banned from {club}. Lift the ban first.", "banned")


@transaction.atomic
def restore_member(club: Club, actor: Player | None, player: Player) -> None:
    """Undo a removal. A guest whose name has since been taken gets a numbered one."""
    require_organiser(club, actor)
    lock_club(club)
    if club.has_member(player):
        return
    require_not_banned(club, player)
    if not club.removals.current().filter(player=player).exists():
        raise Conflict(f"{player} can no longer be put back. Invite them instead.")
    if player.kind == Player.Kind.GUEST and Directory(club).find(player.name):
        player.name = _numbered(Directory(club), player.name)
        player.save(update_fields=["name"])
    readmit(club, player)
    club.log.create(action=LogEntry.Action.RESTORED, actor=actor, player=player)
    notices.RESTORED.send([player], club.get_absolute_url(), actor=actor, club=club)


def readmit(club: Club, player: Player) -> None:
    """Restore a removed player's place, unless they are banned. The caller holds the lock."""
    for removal in club.removals.not_banned().filter(player=player):
        was = {"is_organiser": removal.was_organiser, "joined_at": removal.joined_at}
        club.memberships.get_or_create(player=player, defaults=was)
        removal.delete()


@transaction.atomic
def set_organiser(club: Club, actor: Player | None, player: Player, organiser: bool) -> None:
    """Give a member the organiser's role, or take it away."""
    lock_club(club)
    require_organiser(club, actor)
    if not organiser:
        _require_another_organiser(club, player)
    elif player.user is None:
        raise Refusal("An organiser needs an account.")
    changing = club.memberships.filter(player=player, is_organiser=not organiser)
    if not changing.update(is_organiser=organiser):
        return
    action = LogEntry.Action.PROMOTED if organiser else LogEntry.Action.DEMOTED
    club.log.create(action=action, actor=actor, player=player)
    if player == actor:
        tell_organisers(club, notices.STEPPED_DOWN, player)
    else:
        kind = notices.PROMOTED if organiser else notices.DEMOTED
        kind.send([player], club.get_absolute_url(), actor=actor, club=club)


def tell_organisers(club: Club, kind: NoticeKind, actor: Player, **values: object) -> None:
    """Notify the other organisers of what `actor` did, with a link to the members page."""
    readers = club.organisers().exclude(pk=actor.pk)
    path = reverse("club_members", args=[club.slug])
    kind.send(readers, path, actor=actor, fallback=reverse("clubs"), club=club, **values)


def find_member(club: Club, name: str) -> Player | None:
    """Find one member as `Directory.find` does, but look up a handle with a single-row query."""
    return club.players().filter(handle=name).first() or Directory(club).find(name)


def member_named(club: Club, name: str) -> Player:
    """Like `find_member`, but raises Refusal if there is no such member."""
    player = find_member(club, name)
    if player is None:
        raise Refusal(f"{club} has no member called {name!r}.", "unknown_player")
    return player


def removed_or_member(club: Club, handle: str) -> Player:
    """The removed player to restore, or the member if a repeated request has restored them."""
    removal = club.removals.filter(player__handle=handle).select_related("player").first()
    return removal.player if removal else member_named(club, handle)


def _numbered(directory: Directory, name: str) -> str:
    """A free name for a guest whose own has been taken, such as "Tom (2)"."""
    names = (f"{name[: LONGEST_NAME - 6]} ({number})" for number in count(2))
    return next(each for each in names if directory.find(each) is None)


def _require_another_organiser(club: Club, leaving: Player) -> None:
    """Raise Conflict if `leaving` is the club's only organiser with an active account."""
    able = club.organisers().filter(user__is_active=True)
    if not club.staff_run and list(able) == [leaving]:
        raise Conflict(f"{club} needs an organiser. Make someone else one first.")
