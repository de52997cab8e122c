"""What every move reads. `portal.hosting.rows` says why it is in SQL."""

from typing import Any

from django.db import connection

from portal.accounts.models import Player, User
from portal.hosting.rows import Columns, select
from portal.matches.models import Match, Seat, Step

MATCH, SEAT, PLAYER = Columns(Match), Columns(Seat), Columns(Player)
USER = Columns(User, "id", "is_active", "is_bot")
TOLD = Columns(Step, "number", "seat", "events")


def read_match(match_id: int, *, lock: bool = False) -> Match:
    """SQLite locks no rows: there, a transaction holds the whole database."""
    locking = "FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else ""
    for row in select(f"SELECT {MATCH.sql} FROM {MATCH.table} WHERE id = %s {locking}", match_id):
        return MATCH.instance(row)
    raise Match.DoesNotExist


def read_seats(match: Match) -> list[Seat]:
    """With their players."""
    rows = select(
        f"SELECT {SEAT.sql}, {PLAYER.sql}, {USER.sql} FROM {SEAT.table} "
        f"LEFT JOIN {PLAYER.table} ON {PLAYER.table}.id = player_id "
        f"LEFT JOIN {USER.table} ON {USER.table}.id = user_id "
        "WHERE match_id = %s ORDER BY number",
        match.pk,
    )
    return [_seat(match, row) for row in rows]


def read_events(match: Match, after: int) -> list[list[Any]]:
    """The number, seat and events of each later step."""
    query = f"SELECT {TOLD.sql} FROM {TOLD.table} WHERE match_id = %s AND number > %s ORDER BY 1"
    return [TOLD.values(row) for row in select(query, match.pk, after)]


def _seat(match: Match, row: tuple[Any, ...]) -> Seat:
    seat = SEAT.instance(row)
    seat.match = match
    if seat.player_id:
        seat.player = player = PLAYER.instance(row[len(SEAT.fields) :])
        if player.user_id:
            player.user = USER.instance(row[-len(USER.fields) :])
    return seat
