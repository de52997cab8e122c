"""What goes out to a table's sockets. Each text is encoded once, however many receive it."""

from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from engine import JSON
from portal.accounts.models import Player
from portal.hosting.push import push
from portal.matches.models import Watcher
from portal.matches.sight import Sight
from portal.matches.table import Table

HEARTBEAT = timedelta(minutes=1)
SILENT_AFTER = 2.5 * HEARTBEAT


def table_group(match_id: int) -> str:
    return f"match.{match_id}"


def encode(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"type": kind, **fields}).decode()


def broadcast_table(table: Table) -> None:
    if table.reseated:
        push(table_group(table.match.pk), {"type": "recheck"})
    push(table_group(table.match.pk), sights(table))


def sights(table: Table) -> dict[str, Any]:
    """One message for all of a table's sockets. Each takes its own part, by `text_for`."""
    sight = Sight(table)
    people = [seat for seat in table.seats if seat.is_person]
    return {
        "type": "show",
        "version": table.match.version,
        "players": {str(s.player_id): encode("match", match=sight.of_seat(s)) for s in people},
        "spectators": encode("match", match=sight.of_seat(None)),
    }


def text_for(player: Player | None, message: dict[str, Any]) -> str:
    text: str = message["players"].get(player and str(player.pk), message["spectators"])
    return text


def broadcast_presence(match_id: int) -> None:
    watchers = Watcher.objects.filter(match=match_id, seen_at__gt=timezone.now() - SILENT_AFTER)
    seats = list(watchers.values_list("seat", flat=True))
    online = sorted({seat for seat in seats if seat is not None})
    text = encode("presence", seats=online, spectators=seats.count(None))
    push(table_group(match_id), {"type": "relay", "text": text})


def broadcast_chat(match_id: int, line: JSON, muted_by: list[int]) -> None:
    message = {"type": "relay", "text": encode("chat", line=line), "not_for": muted_by}
    push(table_group(match_id), message)
