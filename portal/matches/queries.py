"""Reads and writes a match for `LiveMatch`.

A move makes one round trip to read and one to write. Those statements are SQL, because the ORM
takes two to five times the processor time to build each one, and cannot send several together.
Everything else uses the ORM.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import TextField
from django.db.models.functions import Cast

from portal.accounts.models import Player, User
from portal.core.sql import Row, Statement, column_list, execute_together, from_row
from portal.matches.models import Match, Seat, Step

StepEvents: TypeAlias = tuple[int, int | None, Any]
"""The `number`, `seat` and `events` of a Step."""

RECENT_STEPS = 30
"""How many steps of the log a match's payload carries."""

PLAYER_FIELDS = ["id", "kind", "name", "handle", "user_id"]
USER_FIELDS = ["id", "is_active", "is_bot"]

SELECT_MATCH = f"SELECT {column_list(Match)} FROM matches_match WHERE id = %s"
SELECT_SEATS = f"""
    SELECT {column_list(Seat)},
           player.kind, player.name, player.handle, account.id, account.is_active, account.is_bot
    FROM matches_seat
    LEFT JOIN accounts_player player ON player.id = player_id
    LEFT JOIN accounts_user account ON account.id = player.user_id
    WHERE match_id = %s ORDER BY number
"""
SELECT_STEPS = """
    SELECT number, seat, CAST(events AS text) FROM matches_step
    WHERE match_id = %s AND number > %s AND number <= %s ORDER BY number
"""
INSERT_STEP = """
    INSERT INTO matches_step (match_id, number, seat, move, round, events, frame)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""


def read_match(match_id: int, *, lock: bool = False) -> tuple[Match, list[Seat]]:
    """A match and its seats. SQLite needs no `lock`, as a transaction locks the whole database."""
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    # Two statements, since a join would return the seats as they were before the wait for the lock.
    found, seats = execute_together(
        (SELECT_MATCH + locking, [match_id]), (SELECT_SEATS, [match_id])
    )
    if not found:
        raise Match.DoesNotExist
    match = from_row(Match, found[0])
    return match, [_seat(match, row) for row in seats]


def read_seats(match: Match) -> list[Seat]:
    [rows] = execute_together((SELECT_SEATS, [match.pk]))
    return [_seat(match, row) for row in rows]


def read_recent_steps(match: Match) -> list[StepEvents]:
    return write_match(match, [], [])


def write_match(
    match: Match, new_steps: Sequence[Step], updates: Sequence[Statement]
) -> list[StepEvents]:
    """Insert the steps and run the updates. Returns the recent steps, which a broadcast needs."""
    recent = (SELECT_STEPS, [match.pk, match.last_number - RECENT_STEPS, match.last_number])
    *_, rows = execute_together(*map(_insert_statement, new_steps), *updates, recent)
    return [(number, seat, msgspec.json.decode(events)) for number, seat, events in rows]


def read_all_steps(match: Match) -> list[tuple[int | None, str, int, str, str]]:
    """The seat, move, round, events and frame of every step. The last two are JSON text."""
    steps = match.steps.annotate(text=Cast("events", TextField()))
    return list(steps.values_list("seat", "move", "round", "text", "frame"))


def read_versions(match_ids: list[int]) -> dict[int, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "version"))


def _seat(match: Match, row: Row) -> Seat:
    """A seat with its player and account, whose other fields are deferred as by `only()`."""
    seat = from_row(Seat, row)
    seat.match = match
    kind, name, handle, user_id, is_active, is_bot = row[-6:]
    if seat.player_id:
        values = [seat.player_id, kind, name, handle, user_id]
        seat.player = player = Player.from_db(DEFAULT_DB_ALIAS, PLAYER_FIELDS, values)
        if user_id:
            user = User.from_db(DEFAULT_DB_ALIAS, USER_FIELDS, [user_id, is_active, is_bot])
            # Assigning `player.user` would also set `user.player`. That reference cycle would keep
            # both in memory after every move, until the garbage collector next ran.
            Player.user.field.set_cached_value(player, user)
    return seat


def _insert_statement(step: Step) -> Statement:
    events = msgspec.json.encode(step.events).decode()
    values = [step.match_id, step.number, step.seat, step.move, step.round, events, step.frame]
    return INSERT_STEP, values
