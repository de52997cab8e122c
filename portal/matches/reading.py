"""What every move, and every look at the sockets, reads. `hosting.rows` says why in SQL."""

from typing import Any

import msgspec
from django.db import connection

from portal.accounts.models import Player, User
from portal.hosting.rows import Columns, Row, Statement, run
from portal.matches.models import Match, Seat, Step

MATCH, SEAT, PLAYER = Columns(Match), Columns(Seat), Columns(Player)
USER = Columns(User, "id", "is_active", "is_bot")
RECENT_STEPS = 30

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


def read_recent_steps(match: Match, *first: Statement) -> list[tuple[int, int | None, Any]]:
    """The number, seat and events of each. Other statements may go first, on the same trip."""
    query = (
        f"SELECT number, seat, CAST(events AS text) FROM {Step._meta.db_table} "
        "WHERE match_id = %s AND number > %s ORDER BY number"
    )
    steps = run(*first, (query, [match.pk, match.last_number - RECENT_STEPS]))[-1]
    return [(number, seat, msgspec.json.decode(events)) for number, seat, events in steps]


def read_all_steps(match: Match) -> list[Row]:
    """The seat, move, round, events and frame of each. The last two are JSON text."""
    query = (
        f"SELECT seat, move, round, CAST(events AS text), frame FROM {Step._meta.db_table} "
        "WHERE match_id = %s ORDER BY number"
    )
    return run((query, [match.pk]))[0]


def read_versions(match_ids: list[int]) -> dict[int, int]:
    """Not by `run`, which would keep a plan for each list."""
    listed = ", ".join(f"{each:d}" for each in match_ids) or "NULL"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, version FROM {MATCH.table} WHERE id IN ({listed})")
        return dict(cursor.fetchall())


def _seat(match: Match, row: Row) -> Seat:
    seat = SEAT.instance(row)
    seat.match = match
    if seat.player_id:
        seat.player = player = PLAYER.instance(row[len(SEAT.fields) :])
        if player.user_id:
            # Assigning would also point the user back, and leave a cycle for the collector.
            Player.user.field.set_cached_value(player, USER.instance(row[-len(USER.fields) :]))
    return seat
