"""The database's side of a socket: who it belongs to, and what it may see."""

from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace
from typing import Any, cast

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from portal.accounts.identity import note_seen, sockets_of, visitor_in
from portal.accounts.models import Player, User
from portal.accounts.tokens import token_in
from portal.matches.broadcast import encode, sights, table_group
from portal.matches.models import Match, Seat
from portal.matches.reading import read_match
from portal.matches.sight import Sight
from portal.matches.table import Table


@dataclass(frozen=True, slots=True)
class Credentials:
    authorization: str
    session_key: str | None


@dataclass(frozen=True, slots=True)
class Viewer:
    match_id: int
    player: Player | None
    seat: int | None
    may_play: bool
    groups: frozenset[str]
    key: int | str | None
    """The id of the token, or the key of the session, by which the player is known."""


def admit(public_id: str, credentials: Credentials) -> Viewer | None:
    """None if the token is not good, or this person may not see the match."""
    may_play = True
    key: int | str | None
    if not credentials.authorization:
        player = _player_in_session(credentials.session_key)
        key = credentials.session_key if player else None
    elif token := token_in(credentials.authorization):
        player, may_play, key = token.user.player, not token.read_only, token.pk
    else:
        return None
    seats = Seat.objects.filter(match__public_id=public_id, player=player)
    place = seats.values_list("match_id", "number").first() if player else None
    match_id, seat = place or (_reachable(public_id, player), None)
    if match_id is None:
        return None
    groups = {table_group(match_id)}
    if player and player.user:
        groups.add(sockets_of(player.user.pk))
        note_seen(player.user)
    return Viewer(match_id, player, seat, may_play, frozenset(groups), key)


def present_sight(viewer: Viewer) -> tuple[int, str]:
    """With its version."""
    table = Table(*read_match(viewer.match_id))
    return table.match.version, sight_text(table, viewer)


def present_sights(match_id: int) -> dict[str, Any]:
    return sights(Table(*read_match(match_id)))


def sight_text(table: Table, viewer: Viewer) -> str:
    return encode("match", match=Sight(table).of_seat(table.find_seat(viewer.player)))


def _reachable(public_id: str, player: Player | None) -> int | None:
    found = Match.objects.reachable_by(player).filter(public_id=public_id)
    pk: int | None = found.values_list("pk", flat=True).first()
    return pk


def _player_in_session(key: str | None) -> Player | None:
    session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(cast(HttpRequest, SimpleNamespace(session=session)))
    return user.player if isinstance(user, User) else visitor_in(session)
