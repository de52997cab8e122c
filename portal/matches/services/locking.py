"""The only way to change a match: `with locked(match_id) as table: ...`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from portal.core.sql import update_statement
from portal.matches.models import Match, Seat
from portal.matches.queries import read_match
from portal.matches.realtime.broadcast import broadcast_match
from portal.matches.runtime import LiveMatch
from portal.matches.services.clocks import update_clocks
from portal.matches.services.ending import finish
from portal.matches.services.orders import follow_orders
from portal.matches.services.reminders import withdraw_turns
from portal.matches.signals import match_changed, match_ended


@contextmanager
def locked(match_id: int) -> Iterator[LiveMatch]:
    """Lock and load a match. After the block, apply the consequences, save and broadcast.

    Nothing is stored if the block raises, or leaves `table.changed` false.
    """
    with transaction.atomic():
        table = LiveMatch(*read_match(match_id, lock=True))
        was_over = table.match.is_over
        rows: list[Match | Seat] = [table.match, *table.seats]
        stored = [_copy_values(row) for row in rows]
        # Registered first, so that players do not wait while a finished game's tasks are queued.
        # It is a lambda because Django logs a failure by the callback's name, and partial has none.
        transaction.on_commit(lambda: _broadcast_if_changed(table), robust=True)
        yield table
        if not table.changed:
            return
        _apply_consequences(table)
        table.match.version += 1
        table.match.updated_at, table.match.active_at = timezone.now(), table.now
        changed = [(row, _changes(row, values)) for row, values in zip(rows, stored, strict=True)]
        table.save([update_statement(row, changes) for row, changes in changed if changes])
        withdraw_turns(table.match, _no_longer_notified(table.seats, stored[1:]))
        match_changed.send(Match, table=table)
        if table.match.is_over and not was_over:
            match_ended.send(Match, match=table.match)


def _broadcast_if_changed(table: LiveMatch) -> None:
    if table.changed:
        broadcast_match(table)


def _apply_consequences(table: LiveMatch) -> None:
    """Start or finish the game if it is time, follow orders, and work out who must move."""
    match = table.match
    if match.status == Match.Status.WAITING and all(seat.joined for seat in table.seats):
        table.deal()
    if table.is_playing:
        follow_orders(table)
        if (result := table.state.result()) is not None:
            finish(table, result)
    to_act = table.to_act()
    for seat in table.seats:
        seat.covered = seat.covered and seat in to_act and seat.turn == table.state.turn
        if match.status == Match.Status.WAITING:
            seat.waited = seat.is_person and not seat.joined
        else:
            seat.waited = seat in to_act and not seat.bot_level
        seat.emailed = seat.emailed and seat.waited
    update_clocks(table)
    bots_are_due = any(seat.bot_level for seat in to_act)
    bots_are_due = bots_are_due or bool(table.turn_began and table.off_turn_bots())
    table.needs_bot_task = bots_are_due and match.bots_called is None
    match.bots_called = timezone.now() if bots_are_due else None


def _no_longer_notified(seats: list[Seat], stored: list[dict[str, Any]]) -> list[int]:
    """The ids of the players who were told of a turn that is now over, or no longer theirs."""
    pairs = zip(seats, stored, strict=True)
    return [was["player_id"] for seat, was in pairs if was["emailed"] and not seat.emailed]


def _copy_values(row: Model) -> dict[str, Any]:
    """The row's attributes. Lists and dicts are copied, so that a change in place is noticed."""
    return {
        name: value.copy() if isinstance(value, (list, dict)) else value
        for name, value in vars(row).items()
        if not name.startswith("_")
    }


def _changes(row: Model, stored: dict[str, Any]) -> dict[str, Any]:
    """The attributes that differ from their stored values."""
    current = vars(row)
    return {name: current[name] for name, value in stored.items() if current[name] != value}
