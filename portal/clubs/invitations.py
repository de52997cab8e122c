"""Invitations to a club, and the links by which guests claim their history."""

from django.db import transaction

from portal.accounts import notices
from portal.accounts.merging import merge_players
from portal.accounts.models import Player
from portal.clubs.membership import find_member, lock_club, require_organiser
from portal.clubs.models import Club, Invitation
from portal.refusals import Conflict, Forbidden, Refusal


@transaction.atomic
def invite(club: Club, actor: Player | None, name: str = "") -> Invitation:
    """Invite an account, make a guest's claim link, or with no name make a link for anyone."""
    require_organiser(club, actor)
    lock_club(club)
    player = _invitee(club, name) if name else None
    if existing := club.invitations.current().filter(player=player).first():
        return existing
    invitation = club.invitations.create(player=player)
    if actor and player:
        text = f"{actor} invites you to join {club}."
        notices.invite(actor, [player], text, invitation.get_absolute_url())
    return invitation


def revoke(invitation: Invitation, actor: Player | None) -> None:
    require_organiser(invitation.club, actor)
    invitation.delete()


@transaction.atomic
def accept(invitation: Invitation, player: Player) -> None:
    """Join the club. A claim link also hands over the guest's games, ratings and entries."""
    lock_club(invitation.club)
    if not Invitation.objects.current().filter(pk=invitation.pk).exists():
        raise Conflict("This link has been used or withdrawn. Ask an organiser for another.")
    if invitation.player and invitation.is_claim:
        merge_players(invitation.player, player)
    elif invitation.player not in (None, player):
        raise Forbidden("This invitation is for someone else.")
    invitation.club.memberships.get_or_create(player=player)
    invitation.club.invitations.filter(player=player).delete()


def _invitee(club: Club, name: str) -> Player:
    account, member = Player.objects.account_named(name), find_member(club, name)
    if account and account != member:
        return account
    if member is None:
        raise Refusal(f"Nobody here is called {name!r}.", "unknown_player")
    if member.kind != Player.Kind.GUEST:
        raise Conflict(f"{member} is already a member.")
    return member
