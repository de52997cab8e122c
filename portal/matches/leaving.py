"""Resigning, running out of time, and tables that everyone has forgotten."""

from datetime import timedelta

from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notices import notify
from portal.matches.clocks import on_holiday
from portal.matches.ending import abort
from portal.matches.locking import locked
from portal.matches.models import Match, Seat
from portal.matches.table import Table
from portal.matches.time_controls import DAY, ClockKind
from portal.refusals import Conflict

UNFILLED_AFTER = timedelta(days=7)
UNFILLED_LIVE_AFTER = timedelta(hours=2)
ABANDONED_AFTER = timedelta(days=30)


def resign(match_id: int, player: Player | None) -> Table:
    """Leave a game, or one that has not begun."""
    with locked(match_id) as table:
        if table.match.status == Match.Status.WAITING:
            _stand_up(table, player)
        elif (seat := table.seat_of(player)).left_at is None:
            table.require_playing()
            leave(table, seat, "resigns")
    return table


def stand_up(match_id: int, player: Player | None) -> None:
    """Leave the waiting room. If the game began a moment ago, this must not resign it."""
    with locked(match_id) as table:
        if table.match.status != Match.Status.WAITING:
            raise Conflict("This table is no longer waiting.", "closed")
        _stand_up(table, player)


def leave(table: Table, seat: Seat, how: str) -> None:
    """A bot plays on, unless it is a solo game or has hardly begun."""
    seat.left_at, seat.orders = timezone.now(), []
    who = f"{{{seat.number}}} {how}."
    if len(table.seats) == 1:
        abort(table, f"{who} The game ends without a score.")
    elif _can_abort(table):
        abort(table, f"{who} Not everyone had moved, so the game is aborted.")
    else:
        table.announce(f"{who} A bot plays the seat, which will place last.")


def check_clocks(match_id: int) -> None:
    """Decide under the lock who is out of time, so that a move and its clock never both win."""
    with locked(match_id) as table:
        now, resting = table.now, on_holiday(table)
        for seat in table.seats:
            if not (seat.waited and table.is_playing) or table.match.paused:
                continue
            if (seat.deadline is None) != (seat.player_id in resting):
                table.changed = True  # A holiday began or ended.
            elif seat.deadline is not None and seat.deadline <= now:
                _time_out(table, seat)


def clear_if_abandoned(match_id: int) -> None:
    with locked(match_id) as table:
        match = table.match
        idle = timezone.now() - match.updated_at
        if match.status == Match.Status.WAITING:
            is_live = match.clock_kind == ClockKind.LIVE
            if idle > (UNFILLED_LIVE_AFTER if is_live else UNFILLED_AFTER):
                abort(table, "The table did not fill, and was cleared away.")
        elif idle > ABANDONED_AFTER and not (match.clock_kind or match.paused):
            for seat in table.seats:
                if seat.waited and table.is_playing:
                    leave(table, seat, f"has been away for {ABANDONED_AFTER.days} days")


def _stand_up(table: Table, player: Player | None) -> None:
    match = table.match
    if player and match.maker_id == player.pk:
        return abort(table, "The table was closed before the game began.")
    seat = table.seat_of(player)
    seat.player, seat.joined = None, False
    table.changed = table.reseated = True
    if match.maker:
        text = f"{player} will not play at your table, so that seat is open."
        notify([match.maker], text, match.get_absolute_url(), email=False)
    return None


def _time_out(table: Table, seat: Seat) -> None:
    match = table.match
    assert seat.player is not None
    if match.clock_kind == ClockKind.DAYS and not seat.timed_out:
        seat.timed_out = seat.covered = True
        seat.time_left, seat.deadline = DAY, None
        table.announce(f"{{{seat.number}}} runs out of time. A bot plays this one turn.")
        text = "A bot played your turn. Next time it keeps the seat."
    else:
        leave(table, seat, "runs out of time")
        text = "You are out of the game."
    lead = f"You ran out of time in {match.rules.title}."
    notify([seat.player], f"{lead} {text}", match.get_absolute_url())


def _can_abort(table: Table) -> bool:
    if table.match.arranged:
        return False
    # Otherwise a game could be aborted at will in the moment before a bot's first move.
    return any(seat.is_person and seat.step == 0 for seat in table.seats)
