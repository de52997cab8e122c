"""The ways to leave a match: resigning, running out of time, and abandoning it."""

from datetime import timedelta

from django.utils import timezone

from portal.accounts.models import Player
from portal.core.exceptions import Conflict
from portal.matches import notices
from portal.matches.models import Match, Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.clocks import on_holiday
from portal.matches.services.ending import abort
from portal.matches.services.locking import locked
from portal.matches.time_controls import DAY, ClockKind
from portal.records.models import Departure

UNFILLED_AFTER = timedelta(days=7)
UNFILLED_LIVE_AFTER = timedelta(hours=2)
ABANDONED_AFTER = timedelta(days=30)


def resign(match_id: int, player: Player | None) -> LiveMatch:
    """Resign a running game, or leave a table that is still waiting."""
    with locked(match_id) as table:
        if table.match.status == Match.Status.WAITING:
            _leave_waiting_room(table, player)
        elif (seat := table.seat_of(player)).left_at is None:
            table.require_playing()
            leave(table, seat, Departure.RESIGNED, "resigns")
    return table


def leave_waiting_room(match_id: int, player: Player | None) -> None:
    """Leave a waiting table. Unlike `resign`, it refuses if the game has just begun."""
    with locked(match_id) as table:
        if table.match.status != Match.Status.WAITING:
            raise Conflict("This table is no longer waiting.", "closed")
        _leave_waiting_room(table, player)


def leave(table: LiveMatch, seat: Seat, departure: str, how: str) -> None:
    """Take a player out of a running game. `how` completes the log line, as in "resigns".

    A bot plays the seat from then on. The game is aborted instead if it is solo, if everyone has
    forfeited, or if not everyone has moved yet and it is not part of a competition.
    """
    is_absent = departure != Departure.RESIGNED and not (seat.has_moved or seat.substitute)
    seat.departure = Departure.ABSENT if is_absent and seat.is_person else departure
    seat.left_at, seat.orders, seat.plan = timezone.now(), [], []
    match, who = table.match, f"{{{seat.number}}} {how}."
    if len(table.seats) == 1:
        abort(table, f"{who} The game ends without a score.")
    elif match.arranged and not table.players:
        abort(table, f"{who} Everyone has forfeited, so nobody wins.")
    elif not (match.arranged or table.everyone_has_moved):
        abort(table, f"{who} Not everyone had moved, so the game is aborted.")
        if match.is_turn_based:
            table.notify(notices.ABORTED, table.players, actor=seat.player)
    else:
        if match.arranged and (departure == Departure.FORFEITED or not table.everyone_has_moved):
            match.club_only = True
        table.announce(f"{who} A bot plays the seat, which will place last.")
        if match.is_turn_based and not match.arranged:
            table.notify(notices.RIVAL_LEFT, table.players, actor=seat.player)


def check_clocks(match_id: int) -> None:
    """Time out players whose clocks have expired, and stop or restart clocks for holidays.

    It decides under the lock, so a last-second move and a timeout cannot both succeed.
    """
    with locked(match_id) as table:
        now, away = table.now, on_holiday(table)
        for seat in table.seats:
            if not (seat.waited and table.is_playing) or table.match.paused:
                continue
            if (seat.deadline is None) != (seat.player_id in away):
                table.changed = True  # A holiday began or ended.
            elif seat.deadline is not None and seat.deadline <= now:
                _time_out(table, seat)


def clear_if_abandoned(match_id: int) -> None:
    """Abort a table that never filled, or remove long-absent players from a game with no clock."""
    with locked(match_id) as table:
        match = table.match
        idle = timedelta(seconds=table.now - match.active_at)
        if match.status == Match.Status.WAITING:
            if idle > (UNFILLED_AFTER if match.is_turn_based else UNFILLED_LIVE_AFTER):
                abort(table, "The table did not fill, and was cleared away.")
                table.notify(notices.UNFILLED, [seat.player for seat in table.seats if seat.joined])
        elif idle > ABANDONED_AFTER and not (match.clock_kind or match.paused):
            for seat in table.seats:
                if seat.waited and table.is_playing:
                    how = f"has been away for {ABANDONED_AFTER.days} days"
                    leave(table, seat, Departure.TIMED_OUT, how)
                    table.notify(notices.AWAY_TOO_LONG, [seat.player], days=ABANDONED_AFTER.days)


def _leave_waiting_room(table: LiveMatch, player: Player | None) -> None:
    if player and table.match.maker_id == player.pk:
        abort(table, "The table was closed before the game began.")
        table.notify(notices.CLOSED, table.players, actor=player)
        return
    seat = table.seat_of(player)
    seat.player, seat.joined = None, False
    table.changed = table.seats_changed = True
    table.notify(notices.DECLINED, [table.match.maker], actor=player)


def _time_out(table: LiveMatch, seat: Seat) -> None:
    """On a clock of days, a bot covers the first missed turn. Any other timeout ends the seat."""
    if table.match.clock_kind == ClockKind.DAYS and not seat.timed_out:
        seat.timed_out = seat.covered = True
        seat.time_left, seat.deadline = DAY, None
        table.announce(f"{{{seat.number}}} runs out of time. A bot plays this one turn.")
        table.notify(notices.TURN_COVERED, [seat.player])
    else:
        leave(table, seat, Departure.TIMED_OUT, "runs out of time")
        table.notify(notices.TIMED_OUT, [seat.player])
