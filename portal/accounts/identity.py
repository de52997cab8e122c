"""Who is asking: an account, a visitor who tries a game, or nobody."""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from portal.accounts.models import Player, User
from portal.hosting import limits
from portal.hosting.push import push
from portal.refusals import Forbidden

VISITOR = "visitor"
SEEN_EVERY = timedelta(minutes=1)
AWAY_AFTER = timedelta(minutes=5)


def account_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Forbidden("Log in to do that.")
    return request.user


def player_of(request: HttpRequest) -> Player | None:
    if isinstance(request.user, User):
        return request.user.player
    return visitor_in(request.session)


def player_or_new_visitor(request: HttpRequest) -> Player:
    """Who is about to start a game."""
    if not request.user.is_authenticated:
        limits.VISITORS_GAMES.spend()
    player = player_of(request)
    if player is None:
        player = Player.objects.create_unregistered(Player.Kind.VISITOR, "Visitor")
        request.session[VISITOR] = player.pk
    return player


def visitor_in(session: SessionBase) -> Player | None:
    if VISITOR not in session:
        return None
    return Player.objects.filter(pk=session[VISITOR], kind=Player.Kind.VISITOR).first()


def note_seen(user: User) -> None:
    now = timezone.now()
    if user.last_seen is None or now - user.last_seen > SEEN_EVERY:
        User.objects.filter(pk=user.pk).update(last_seen=now)


def sockets_of(user_id: int) -> str:
    return f"user.{user_id}"


def recheck_sockets(user_id: int) -> None:
    """Make an account's open sockets prove again who they are, after a login or token has gone."""
    push(sockets_of(user_id), {"type": "recheck"})
