"""Records which sockets are open, and finds those whose access may have ended."""

from collections.abc import Mapping

from django.contrib.sessions.models import Session
from django.utils import timezone

from portal.accounts.models import Token, User
from portal.matches.models import Match, Seat, Watcher
from portal.matches.realtime.auth import Viewer
from portal.matches.realtime.broadcast import broadcast_presence


def add_watcher(viewer: Viewer, channel: str) -> None:
    watcher = Watcher(match_id=viewer.match_id, channel=channel, seat=viewer.seat)
    watcher.seen_at = timezone.now()
    Watcher.objects.bulk_create(
        [watcher], update_conflicts=True, unique_fields=["channel"], update_fields=["seat"]
    )
    broadcast_presence(viewer.match_id)


def set_hidden(channel: str, hidden: bool) -> None:
    """Note whether the socket's page is out of sight, in which case its player is notified."""
    Watcher.objects.filter(channel=channel).update(hidden=hidden)


def remove_watcher(viewer: Viewer, channel: str) -> None:
    Watcher.objects.filter(channel=channel).delete()
    broadcast_presence(viewer.match_id)


def heartbeat(viewers: Mapping[str, Viewer]) -> set[str]:
    """Renew these sockets' watchers, and return the channels that must be authorized again.

    `viewers` is keyed by channel name. The number of queries does not depend on its size.
    """
    now, everyone = timezone.now(), viewers.values()
    users = User.objects.filter(pk__in=[v.player.user_id for v in everyone if v.player])
    Watcher.objects.filter(channel__in=viewers).update(seen_at=now)
    users.update(last_seen=now)

    tokens = Token.objects.filter(pk__in=[v.key for v in everyone if isinstance(v.key, int)])
    sessions = Session.objects.filter(pk__in=[v.key for v in everyone if isinstance(v.key, str)])
    keys: set[object] = {None, *tokens.values_list("pk", flat=True)}
    keys.update(sessions.filter(expire_date__gt=now).values_list("pk", flat=True))
    passwords = set(users.filter(is_active=True).values_list("pk", "password"))
    seats = Seat.objects.filter(match__in=[v.match_id for v in everyone if v.seat is not None])
    seated = set(seats.values_list("match", "number", "player"))
    watched = Match.objects.filter(pk__in=[v.match_id for v in everyone if v.seat is None])
    public = set(watched.visible_to(None).values_list("pk", flat=True))

    def is_unchanged(viewer: Viewer) -> bool:
        player = viewer.player
        user = player.user if player else None
        if viewer.key not in keys or (user and (user.pk, user.password) not in passwords):
            return False
        if player and viewer.seat is not None:
            return (viewer.match_id, viewer.seat, player.pk) in seated
        return viewer.match_id in public

    return {channel for channel, viewer in viewers.items() if not is_unchanged(viewer)}
