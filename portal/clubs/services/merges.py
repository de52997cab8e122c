"""Merging a club's guest into another player, and undoing such a merge."""

from django.db import transaction

from portal.accounts.models import Player
from portal.accounts.services.merging import merge_reversibly, separate_players
from portal.clubs import notices
from portal.clubs.models import Club, Invitation, Merge
from portal.clubs.queries import Directory
from portal.clubs.services.membership import lock_club, require_organiser, tell_organisers
from portal.core.exceptions import Conflict, Refusal
from portal.social.services import require_contact


@transaction.atomic
def merge_guest(club: Club, actor: Player, guest: Player, into: Player) -> Invitation | None:
    """Merge a guest into another guest or into the acting organiser, and return None.

    Any other member must agree first. Then nothing is merged yet, and the invitation that asks them
    is returned.
    """
    require_organiser(club, actor)
    lock_club(club)
    if not (club.has_member(guest) and club.has_member(into)):
        raise Conflict("One of the two is no longer in the club, or has been merged already.")
    if guest.kind != Player.Kind.GUEST:
        raise Refusal("Only a guest can be merged into someone else.")
    if into == guest or into.is_bot:
        raise Refusal("Choose another guest, or a member who is not a bot.")
    if into.kind == Player.Kind.GUEST or into == actor:
        merge_with_undo(club, guest, into)
        return None
    require_contact(actor, into, "ask")
    if asked := club.invitations.current().filter(player=guest, claimant=into).first():
        return asked
    with transaction.atomic():  # A dry run, so that nobody is asked if the merge would fail.
        merge_reversibly(Player.objects.get(pk=guest.pk), into)
        transaction.set_rollback(True)
    asked = club.invitations.create(player=guest, claimant=into)
    path, fallback = asked.get_absolute_url(), club.get_absolute_url()
    notices.MERGE_ASKED.send(
        [into], path, actor=actor, fallback=fallback, club=club, guest=guest.name
    )
    return asked


def merge_with_undo(club: Club, guest: Player, into: Player) -> None:
    """Merge, and store a Merge row with which to undo it. The caller holds the club's lock."""
    merge = Merge(club=club, guest_id=guest.pk, handle=guest.handle, name=guest.name, into=into)
    merge.moved = merge_reversibly(guest, into)
    merge.save()
    if into.user_id:
        tell_organisers(club, notices.CLAIMED, into, guest=merge.name)


@transaction.atomic
def undo_merge(club: Club, actor: Player | None, handle: str) -> Player:
    """Recreate the merged guest who had this handle, and move their history back."""
    require_organiser(club, actor)
    lock_club(club)
    merge = club.merges.current().filter(handle=handle).select_related("into").first()
    if merge is None:
        raise Conflict("That merge has been undone already, or is too old to undo.")
    if merge.moved is None:
        raise Conflict(
            f"{merge.name} and {merge.into} had entered the same competition, where their entries"
            " became one. That cannot be undone."
        )
    name, namesake = merge.name, Directory(club).find(merge.name)
    if namesake and namesake.kind == Player.Kind.GUEST:
        raise Conflict(f"{club} has another guest called {name}. Rename them first.")
    guest = Player(pk=merge.guest_id, kind=Player.Kind.GUEST, name=name, handle=handle)
    merge.delete()
    separate_players(guest, merge.into, merge.moved)
    club.memberships.create(player=guest)
    if merge.into != actor:
        path = club.get_absolute_url()
        notices.MERGE_UNDONE.send([merge.into], path, actor=actor, club=club, guest=name)
    return guest
