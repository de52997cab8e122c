"""The database's side of a socket: who it belongs to, and what it may see."""

from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone

from portal.accounts.identity import note_seen, sockets_of, visitor_in
from portal.accounts.models import Player, User
from portal.accounts.tokens import token_in
from portal.matches.broadcast import broadcast_presence, encode, sight_group, table_group
from portal.matches.models import Match, Watcher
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


def admit(public_id: str, credentials: Credentials) -> Viewer | None:
    """None if the token is not good, or this person may not see the match."""
    may_play = True
    if not credentials.authorization:
        player = _player_in_session(credentials.session_key)
    elif token := token_in(credentials.authorization):
        player, may_play = token.user.player, not token.read_only
    else:
        return None
    match = Match.objects.reachable_by(player).filter(public_id=public_id).only("pk").first()
    if match is None:
        return None
    seat = match.seats.filter(player=player).first() if player else None
    groups = {table_group(match.pk), sight_group(match.pk, seat)}
    if player and player.user:
        groups.add(sockets_of(player.user.pk))
        note_seen(player.user)
    return Viewer(match.pk, player, seat.number if seat else None, may_play, frozenset(groups))


def present_sight(viewer: Viewer) -> str:
    return sight_text(Table(Match.objects.get(pk=viewer.match_id)), viewer)


def sight_text(table: Table, viewer: Viewer) -> str:
    return encode("match", match=Sight(table).of_player(viewer.player))


def present_version(viewer: Viewer) -> int:
    return Match.objects.values_list("version", flat=True).get(pk=viewer.match_id)


def note_watching(viewer: Viewer, channel: str, announce: bool) -> None:
    fields = {"match_id": viewer.match_id, "seat": viewer.seat, "seen_at": timezone.now()}
    Watcher.objects.update_or_create(channel=channel, defaults=fields)
    if announce:
        broadcast_presence(viewer.match_id)


def note_gone(viewer: Viewer, channel: str) -> None:
    Watcher.objects.filter(channel=channel).delete()
    broadcast_presence(viewer.match_id)


def _player_in_session(key: str | None) -> Player | None:
    session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(cast(HttpRequest, SimpleNamespace(session=session)))
    return user.player if isinstance(user, User) else visitor_in(session)
