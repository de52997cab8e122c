"""Identifies who sent a request: an account, a visitor who plays without one, or nobody."""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from portal.accounts.models import Player, User
from portal.core import ratelimit
from portal.core.broadcast import send_to_group
from portal.core.exceptions import Forbidden

VISITOR = "visitor"
"""The session key that holds a visitor's player id."""
SEEN_EVERY = timedelta(minutes=1)
"""`User.last_seen` and `Token.last_used` are written at most this often."""
AWAY_AFTER = timedelta(minutes=5)
"""A user who has not been seen for this long is no longer shown as online."""


def account_of(request: HttpRequest) -> User:
    """The signed-in user. Raises Forbidden if there is none."""
    if not isinstance(request.user, User):
        raise Forbidden("Log in to do that.")
    return request.user


def player_of(request: HttpRequest) -> Player | None:
    """The player of the signed-in user, or else the session's visitor, or else None."""
    if isinstance(request.user, User):
        return request.user.player
    return visitor_from_session(request.session)


def player_or_new_visitor(request: HttpRequest) -> Player:
    """The player who is starting a game. A visitor is created for someone who has no player yet."""
    if not request.user.is_authenticated:
        ratelimit.VISITORS_GAMES.spend()
    player = player_of(request)
    if player is None:
        player = Player.objects.create_unregistered(Player.Kind.VISITOR, "Visitor")
        request.session[VISITOR] = player.pk
    return player


def visitor_from_session(session: SessionBase) -> Player | None:
    if VISITOR not in session:
        return None
    return Player.objects.filter(pk=session[VISITOR], kind=Player.Kind.VISITOR).first()


def update_last_seen(user: User) -> None:
    now = timezone.now()
    if user.last_seen is None or now - user.last_seen > SEEN_EVERY:
        User.objects.filter(pk=user.pk).update(last_seen=now)


def socket_group_of(user_id: int) -> str:
    """The name of the Channels group that all of a user's WebSockets join."""
    return f"user.{user_id}"


def recheck_sockets(user_id: int) -> None:
    """Make a user's open WebSockets check their authentication again, as after signing out."""
    send_to_group(socket_group_of(user_id), {"type": "recheck"})
