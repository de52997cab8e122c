"""Invitations to a club, and the links by which guests claim their history."""

from django.db import transaction
from django.urls import reverse

from portal.accounts.models import Player
from portal.clubs import notices
from portal.clubs.models import Club, Invitation
from portal.clubs.services.membership import (
    admit,
    find_member,
    lock_club,
    require_not_banned,
    require_organiser,
    tell_organisers,
)
from portal.clubs.services.merges import merge_with_undo
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.social.services import require_contact


@transaction.atomic
def invite(club: Club, actor: Player | None, name: str = "") -> Invitation:
    """Create an invitation, or return the same one if it already exists.

    `name` is an account to invite, a guest to make a claim link for, or "" for a link that anyone
    may use.
    """
    require_organiser(club, actor)
    lock_club(club)
    player = _invitee(club, name) if name else None
    if actor and player:
        require_not_banned(club, player)
        require_contact(actor, player, "invite")
    if existing := club.invitations.current().filter(player=player, claimant=None).first():
        return existing
    invitation = club.invitations.create(player=player)
    if actor and player:
        path, fallback = invitation.get_absolute_url(), club.get_absolute_url()
        notices.INVITED.send([player], path, actor=actor, fallback=fallback, club=club)
    return invitation


@transaction.atomic
def revoke(invitation: Invitation, actor: Player | None) -> None:
    club, addressee = invitation.club, invitation.addressee
    require_organiser(club, actor)
    if Invitation.objects.filter(pk=invitation.pk).delete()[0] and addressee:
        notices.WITHDRAWN.send([addressee], reverse("clubs"), actor=actor, club=club)


@transaction.atomic
def accept(invitation: Invitation, player: Player) -> None:
    """Join the club. With a claim link, also take over the guest's games, ratings and entries."""
    lock_club(invitation.club)
    if not Invitation.objects.current().filter(pk=invitation.pk).exists():
        raise Conflict("This link has been used or withdrawn. Ask an organiser for another.")
    if invitation.addressee not in (None, player):
        raise Forbidden("This invitation is for someone else.")
    admit(invitation.club, player)
    if invitation.player and invitation.is_claim:
        merge_with_undo(invitation.club, invitation.player, player)
    invitation.club.invitations.filter(player=player).delete()


@transaction.atomic
def decline(invitation: Invitation, player: Player) -> None:
    """Decline an invitation, or a request to be merged with a guest, and notify the organisers."""
    if invitation.addressee != player:
        raise Forbidden("This invitation is for someone else.")
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        return
    if invitation.is_claim:
        tell_organisers(invitation.club, notices.DISOWNED, player, guest=invitation.player)
    else:
        tell_organisers(invitation.club, notices.DECLINED, player)


def _invitee(club: Club, name: str) -> Player:
    """The account outside the club, or else the club's guest, that has this name."""
    account, member = Player.objects.account_named(name), find_member(club, name)
    if account and account != member:
        return account
    if member is None:
        raise Refusal(f"Nobody here is called {name!r}.", "unknown_player")
    if member.kind != Player.Kind.GUEST:
        raise Conflict(f"{member} is already a member.")
    return member
