"""Authenticates a socket, and checks that it may watch its match."""

from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from portal.accounts.identity import socket_group_of, update_last_seen, visitor_from_session
from portal.accounts.models import Player, User
from portal.accounts.services.tokens import token_from_header
from portal.matches.models import Match, Seat
from portal.matches.realtime.broadcast import match_group


@dataclass(frozen=True, slots=True)
class Credentials:
    """The Authorization header, or "", and the session cookie of a socket's handshake."""

    authorization: str
    session_key: str | None


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is behind a socket. `player` is None if anonymous, and `seat` for a spectator."""

    match_id: int
    player: Player | None
    seat: int | None
    may_play: bool
    """False for a read-only token."""
    groups: frozenset[str]
    """The broadcast groups that the socket joins."""
    key: int | str | None
    """The id of the token, or the key of the session, that authenticated the player."""


def authorize(public_id: str, credentials: Credentials) -> Viewer | None:
    """The socket's viewer, or None if its token is invalid or it may not see the match."""
    may_play = True
    key: int | str | None
    if not credentials.authorization:
        player = _player_in_session(credentials.session_key)
        key = credentials.session_key if player else None
    elif token := token_from_header(credentials.authorization):
        player, may_play, key = token.user.player, not token.read_only, token.pk
    else:
        return None
    seats = Seat.objects.filter(match__public_id=public_id, player=player)
    place = seats.values_list("match_id", "number").first() if player else None
    match_id, seat = place or (_reachable(public_id, player), None)
    if match_id is None:
        return None
    groups = {match_group(match_id)}
    if player and player.user:
        groups.add(socket_group_of(player.user.pk))
        update_last_seen(player.user)
    return Viewer(match_id, player, seat, may_play, frozenset(groups), key)


def is_signed_in(credentials: Credentials) -> bool:
    """Whether the token or session is still valid."""
    if credentials.authorization:
        return token_from_header(credentials.authorization) is not None
    return _player_in_session(credentials.session_key) is not None


def _reachable(public_id: str, player: Player | None) -> int | None:
    found = Match.objects.reachable_by(player).filter(public_id=public_id)
    pk: int | None = found.values_list("pk", flat=True).first()
    return pk


def _player_in_session(key: str | None) -> Player | None:
    session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(cast(HttpRequest, SimpleNamespace(session=session)))
    return user.player if isinstance(user, User) else visitor_from_session(session)
