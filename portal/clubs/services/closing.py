"""What happens to a user's clubs when they delete their account."""

from django.db.models import ProtectedError, Q, QuerySet

from portal.accounts.models import Notice, Player
from portal.clubs import notices
from portal.clubs.models import Ban, Club, Invitation, LogEntry, Membership, Merge, Removal, Webhook
from portal.clubs.services.membership import lock_club, tell_organisers
from portal.core.exceptions import Conflict


def clubs_to_hand_over(player: Player) -> list[Club]:
    """The clubs that the player alone organises, and that another member could take over."""
    return list(_organised_alone(player).filter(pk__in=_others(player).values("club")))


def clubs_to_close(player: Player) -> list[Club]:
    """The clubs that the player alone organises, where nobody else has an active account."""
    return list(_organised_alone(player).exclude(pk__in=_others(player).values("club")))


def leave_all_clubs(player: Player) -> None:
    """Take the player out of every club. Raises Conflict if one needs a new organiser first."""
    clubs = list(Club.objects.filter(memberships__player=player).order_by("pk"))
    for club in clubs:
        lock_club(club)
    if waiting := clubs_to_hand_over(player):
        raise Conflict(f"Make someone else an organiser of {', '.join(map(str, waiting))} first.")
    closing = clubs_to_close(player)
    player.memberships.all().delete()
    for club in clubs:
        if club in closing:
            _close(club)
        else:
            tell_organisers(club, notices.LEFT, player)
    Invitation.objects.filter(Q(player=player) | Q(claimant=player)).delete()
    for model in (Removal, Ban, LogEntry):
        model.objects.filter(player=player).delete()
    # These hold the name under which the person played as a guest.
    Merge.objects.filter(into=player).delete()
    Notice.objects.filter(kind=notices.CLAIMED.name, actor=player).delete()


def _close(club: Club) -> None:
    """Delete the club. If it has games it is kept instead, and closed to new members."""
    try:
        club.delete()
    except ProtectedError:
        club.open = False
        club.save(update_fields=["open"])
        club.invitations.all().delete()
        Webhook.objects.filter(club=club).delete()


def _others(player: Player) -> QuerySet[Membership]:
    """The memberships of all other active accounts."""
    return Membership.objects.filter(player__user__is_active=True).exclude(player=player)


def _organised_alone(player: Player) -> QuerySet[Club]:
    organised = Club.objects.filter(memberships__player=player, memberships__is_organiser=True)
    shared = _others(player).filter(is_organiser=True).values("club")
    return organised.filter(staff_run=False).exclude(pk__in=shared).order_by("name")
