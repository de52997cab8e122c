"""Broadcasts to a match's sockets. Each text is encoded once, however many receive it.

An event's "type" names the method of `MatchConsumer` that handles it.
"""

from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from engine import JSON
from portal.accounts.models import Player
from portal.core.broadcast import send_to_group
from portal.matches.models import Watcher
from portal.matches.payloads import MatchPayload
from portal.matches.runtime import LiveMatch

HEARTBEAT = timedelta(minutes=1)
"""How often each open socket's `Watcher` is renewed, and its access checked again."""
WATCHER_EXPIRY = 2.5 * HEARTBEAT


def match_group(match_id: int) -> str:
    return f"match.{match_id}"


def encode(kind: str, **fields: object) -> str:
    """The text of a message to a client."""
    return msgspec.json.encode({"type": kind, **fields}).decode()


def broadcast_match(table: LiveMatch) -> None:
    if table.seats_changed:
        send_to_group(match_group(table.match.pk), {"type": "recheck"})
    send_to_group(match_group(table.match.pk), match_event(table))


def match_event(table: LiveMatch) -> dict[str, Any]:
    """One event with every viewer's payload. Each socket picks its own with `text_for`."""
    payload = MatchPayload(table)
    people = [seat for seat in table.seats if seat.is_person]
    return {
        "type": "show",
        "version": table.match.version,
        "players": {str(s.player_id): encode("match", match=payload.for_seat(s)) for s in people},
        "spectators": encode("match", match=payload.for_seat(None)),
    }


def text_for(player: Player | None, event: dict[str, Any]) -> str:
    text: str = event["players"].get(player and str(player.pk), event["spectators"])
    return text


def broadcast_presence(match_id: int) -> None:
    """Tell the sockets which seats are online, and how many spectators there are."""
    watchers = Watcher.objects.filter(match=match_id, seen_at__gt=timezone.now() - WATCHER_EXPIRY)
    seats = list(watchers.values_list("seat", flat=True))
    online = sorted({seat for seat in seats if seat is not None})
    text = encode("presence", seats=online, spectators=seats.count(None))
    send_to_group(match_group(match_id), {"type": "relay", "text": text})


def broadcast_chat(match_id: int, line: JSON, muted_by: list[int]) -> None:
    event = {"type": "relay", "text": encode("chat", line=line), "not_for": muted_by}
    send_to_group(match_group(match_id), event)
