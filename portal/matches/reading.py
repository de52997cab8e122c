"""What every move, and every look at the sockets, reads. `hosting.rows` says why in SQL."""

from typing import Any

from django.db import connection

from portal.accounts.models import Player, User
from portal.hosting.rows import Columns, Row, run
from portal.matches.models import Match, Seat, Step

MATCH, SEAT, PLAYER = Columns(Match), Columns(Seat), Columns(Player)
USER = Columns(User, "id", "is_active", "is_bot")
TOLD = Columns(Step, "number", "seat", "events")

SEATS_WITH_PLAYERS = (
    f"SELECT {SEAT.sql}, {PLAYER.sql}, {USER.sql} FROM {SEAT.table} "
    f"LEFT JOIN {PLAYER.table} ON {PLAYER.table}.id = player_id "
    f"LEFT JOIN {USER.table} ON {USER.table}.id = user_id "
    "WHERE match_id = %s ORDER BY number"
)


def read_match(match_id: int, *, lock: bool = False) -> tuple[Match, list[Seat]]:
    """SQLite locks no rows: there, a transaction holds the whole database."""
    locking = "FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else ""
    query = f"SELECT {MATCH.sql} FROM {MATCH.table} WHERE id = %s {locking}"
    # Not a join, which would show the seats as they were before the wait for the lock.
    found, seats = run((query, [match_id]), (SEATS_WITH_PLAYERS, [match_id]))
    if not found:
        raise Match.DoesNotExist
    match = MATCH.instance(found[0])
    return match, [_seat(match, row) for row in seats]


def read_seats(match: Match) -> list[Seat]:
    return [_seat(match, row) for row in run((SEATS_WITH_PLAYERS, [match.pk]))[0]]


def read_events(match: Match, after: int) -> list[list[Any]]:
    """The number, seat and events of each later step."""
    query = f"SELECT {TOLD.sql} FROM {TOLD.table} WHERE match_id = %s AND number > %s ORDER BY 1"
    return TOLD.values(run((query, [match.pk, after]))[0])


def read_versions(match_ids: list[int]) -> dict[int, int]:
    marks = ", ".join(["%s"] * len(match_ids)) or "NULL"
    query = f"SELECT id, version FROM {MATCH.table} WHERE id IN ({marks})"
    return dict(run((query, match_ids))[0])


def _seat(match: Match, row: Row) -> Seat:
    seat = SEAT.instance(row)
    seat.match = match
    if seat.player_id:
        seat.player = player = PLAYER.instance(row[len(SEAT.fields) :])
        if player.user_id:
            # Assigning would also point the user back, and leave a cycle for the collector.
            Player.user.field.set_cached_value(player, USER.instance(row[-len(USER.fields) :]))
    return seat
