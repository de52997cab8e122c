"""Blocking and following, and the check that other apps make before one player contacts another."""

from django.db import transaction
from django.db.models import Q

from portal.accounts.models import Player
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.core.locking import lock_rows
from portal.social import notices
from portal.social.models import Block, Follow, Privacy
from portal.social.queries import has_blocked
from portal.social.signals import player_blocked

MOST_BLOCKS = 1000
MOST_FOLLOWS = 500


def require_contact(actor: Player, other: Player, verb: str) -> None:
    """Raise Forbidden if either has blocked the other. `verb` completes "You cannot ... ann"."""
    if has_blocked(actor, other):
        raise Forbidden(f"You cannot {verb} {other}, whom you have blocked.", "blocked")
    if has_blocked(other, actor):
        raise Forbidden(f"You cannot {verb} {other}.", "blocked")


@transaction.atomic
def block(blocker: Player, name: str) -> Block:
    """Block an account. Neither follows the other any more."""
    blocked = _lock_pair(blocker, name, "block")
    made, is_new = Block.objects.get_or_create(blocker=blocker, blocked=blocked)
    if is_new:
        if blocker.blocks.count() > MOST_BLOCKS:
            raise Conflict(f"You can block {MOST_BLOCKS:,} players. Unblock one first.")
        pair = [blocker, blocked]
        Follow.objects.filter(follower__in=pair, followed__in=pair).delete()
        player_blocked.send(Block, blocker=blocker, blocked=blocked)
    return made


def unblock(blocker: Player, name: str) -> None:
    blocker.blocks.filter(blocked__name__iexact=name).delete()


@transaction.atomic
def follow(follower: Player, name: str) -> Follow:
    followed = _lock_pair(follower, name, "follow")
    require_contact(follower, followed, "follow")
    made, is_new = Follow.objects.get_or_create(follower=follower, followed=followed)
    if is_new:
        if follower.follows.count() > MOST_FOLLOWS:
            raise Conflict(f"You can follow {MOST_FOLLOWS} players. Unfollow one first.")
        notices.FOLLOWED.send([followed], follower.get_absolute_url(), actor=follower)
    return made


def unfollow(follower: Player, name: str) -> None:
    follower.follows.filter(followed__name__iexact=name).delete()


def set_privacy(player: Player, *, online_to: str) -> Privacy:
    return Privacy.objects.update_or_create(player=player, defaults={"online_to": online_to})[0]


def forget(player: Player) -> None:
    """Delete all that this app holds about a player."""
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    Privacy.objects.filter(player=player).delete()


def _lock_pair(actor: Player, name: str, verb: str) -> Player:
    """Find the other account, and lock both players, so that a follow cannot race a block."""
    other = Player.objects.account_named(name)
    if other is None:
        raise Refusal(f"Nobody here is called {name!r}.", "unknown_player")
    if other == actor:
        raise Refusal(f"You cannot {verb} yourself.")
    lock_rows(actor, other)
    return other
