"""The one way in which a match changes: lock it, act, do what follows from that, and store it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from portal.hosting.rows import update
from portal.matches.clocks import run_clocks
from portal.matches.ending import finish
from portal.matches.models import Match
from portal.matches.orders import follow_orders
from portal.matches.reading import read_match
from portal.matches.signals import match_ended, table_changed
from portal.matches.table import Table


@contextmanager
def locked(match_id: int) -> Iterator[Table]:
    """If the body raises, or leaves `Table.changed` false, nothing is stored."""
    with transaction.atomic():
        table = Table(*read_match(match_id, lock=True))
        was_over = table.match.is_over
        rows = [table.match, *table.seats]
        stored = [_values(row) for row in rows]
        yield table
        if not table.changed:
            return
        _settle(table)
        table.match.version += 1
        table.match.updated_at = timezone.now()
        changes = zip(rows, map(_differing, rows, stored), strict=True)
        table.store(*(update(row, names) for row, names in changes if names))
        table_changed.send(Match, table=table)
        if table.match.is_over and not was_over:
            match_ended.send(Match, match=table.match)


def _settle(table: Table) -> None:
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
    run_clocks(table)
    bots_are_due = any(seat.bot_level for seat in to_act)
    table.wakes_bots = bots_are_due and match.bots_called is None
    match.bots_called = timezone.now() if bots_are_due else None


def _values(row: Model) -> dict[str, Any]:
    """The columns as they were read. The rest of an instance's attributes begin with _."""
    values = [(name, each) for name, each in vars(row).items() if name[0] != "_"]
    return {name: each.copy() if type(each) in (list, dict) else each for name, each in values}


def _differing(row: Model, stored: dict[str, Any]) -> list[str]:
    return [name for name, value in stored.items() if getattr(row, name) != value]
