"""What people can do to their own accounts."""

from django.db import transaction

from portal.accounts.models import Notice, Player, Token, User
from portal.accounts.signals import account_closing
from portal.accounts.tokens import issue_token
from portal.clubs.models import Club, Membership
from portal.ids import new_id
from portal.matches.leaving import resign
from portal.matches.models import Match, Mute
from portal.refusals import Conflict

MOST_TOKENS = 20


@transaction.atomic
def make_token(user: User, name: str, *, read_only: bool) -> str:
    """Gives the secret, which cannot be had again."""
    _lock(user)
    if user.tokens.count() >= MOST_TOKENS:
        raise Conflict(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    return issue_token(user, name, read_only=read_only)


def revoke_token(user: User, public_id: str) -> None:
    Token.objects.filter(user=user, public_id=public_id).delete()


def has_played(player: Player) -> bool:
    """Or is about to, at a table that it has joined."""
    seats = player.seats.filter(joined=True).exclude(match__status=Match.Status.ABORTED)
    return seats.exists() or player.placings.exists()


@transaction.atomic
def mark_as_bot(user: User, is_bot: bool) -> None:
    """Only before the first game, so that no result ever changes sides."""
    _lock(user)
    if has_played(user.player):
        raise Conflict("This account has played, so it stays what it is. Make another for a bot.")
    user.is_bot = is_bot
    user.save(update_fields=["is_bot"])


def clubs_left_without_organiser(player: Player) -> list[Club]:
    others = Membership.objects.filter(player__user__isnull=False).exclude(player=player)
    organised = Club.objects.filter(memberships__player=player, memberships__is_organiser=True)
    inhabited = organised.filter(pk__in=others.values("club"))
    return list(inhabited.exclude(pk__in=others.filter(is_organiser=True).values("club")))


@transaction.atomic
def delete_account(user: User) -> None:
    """The person goes. Their results stay, under a name that says nothing of them."""
    player = user.player
    if clubs := clubs_left_without_organiser(player):
        raise Conflict(f"Make someone else an organiser of {', '.join(map(str, clubs))} first.")
    account_closing.send(Player, player=player)
    _leave_tables(player)
    for rows in (player.chat_lines, player.holidays, player.memberships):
        rows.all().delete()
    (player.mutes.all() | Mute.objects.filter(muted=player)).delete()
    # Invitations and the like, in other people's lists.
    Notice.objects.filter(text__startswith=f"{player.name} ", path__startswith="/tables/").delete()
    user.delete()
    tag, kind = new_id(), Player.Kind.FORMER
    anonymous = {"kind": kind, "name": f"Former player {tag[:4]}", "handle": f"{kind}:{tag}"}
    Player.objects.filter(pk=player.pk).update(key=None, **anonymous)


def _leave_tables(player: Player) -> None:
    tables = Match.objects.under_way()
    theirs = tables.filter(seats__player=player) | tables.filter(maker=player, status="waiting")
    for match_id in sorted(set(theirs.values_list("pk", flat=True))):
        resign(match_id, player)


def _lock(user: User) -> None:
    Player.objects.select_for_update(no_key=True).get(user=user)
