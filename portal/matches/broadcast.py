"""What goes out to a table's sockets. Each text is encoded once, however many receive it."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from engine import JSON
from portal.hosting.push import push
from portal.matches.models import Seat, Watcher
from portal.matches.sight import Sight
from portal.matches.table import Table

HEARTBEAT = timedelta(minutes=1)
SILENT_AFTER = 2.5 * HEARTBEAT


def table_group(match_id: int) -> str:
    return f"match.{match_id}"


def sight_group(match_id: int, seat: Seat | None) -> str:
    """A seat's group names its player too, so a socket that lost the seat hears no more of it."""
    who = f"{seat.number}.{seat.player_id}" if seat else "spectators"
    return f"match.{match_id}.{who}"


def encode(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"type": kind, **fields}).decode()


def broadcast_table(table: Table) -> None:
    match_id, sight = table.match.pk, Sight(table)
    if table.reseated:
        push(table_group(match_id), {"type": "recheck"})
    for seat in [*(each for each in table.seats if each.is_person), None]:
        message = {"type": "relay", "text": encode("match", match=sight.of_seat(seat))}
        push(sight_group(match_id, seat), message)


def broadcast_presence(match_id: int) -> None:
    watchers = Watcher.objects.filter(match=match_id, seen_at__gt=timezone.now() - SILENT_AFTER)
    seats = list(watchers.values_list("seat", flat=True))
    online = sorted({seat for seat in seats if seat is not None})
    text = encode("presence", seats=online, spectators=seats.count(None))
    push(table_group(match_id), {"type": "relay", "text": text})


def broadcast_chat(match_id: int, line: JSON, muted_by: list[int]) -> None:
    message = {"type": "relay", "text": encode("chat", line=line), "not_for": muted_by}
    push(table_group(match_id), message)
