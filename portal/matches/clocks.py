"""Clocks. They run on site time, from `uptime`."""

from portal.accounts.models import Holiday
from portal.matches.models import Match, Seat
from portal.matches.table import Table
from portal.matches.time_controls import ClockKind


def time_left(seat: Seat, now: float) -> float:
    return seat.time_left if seat.deadline is None else max(0.0, seat.deadline - now)


def run_clocks(table: Table) -> None:
    """Start the clocks of the people who are waited for, and stop the rest."""
    match = table.match
    if not match.clock_kind or match.status == Match.Status.WAITING:
        return
    now, resting = table.now, on_holiday(table)
    for seat in table.seats:
        running = seat.waited and not match.paused and seat.player_id not in resting
        earns_time = seat.waited and seat.turn != table.state.turn
        if running and seat.deadline is not None and not earns_time:
            continue  # So that its row need not be written.
        seat.time_left = time_left(seat, now)
        if earns_time:
            seat.turn, seat.reminded = table.state.turn, False
            seat.time_left += match.increment
            if match.clock_kind == ClockKind.DAYS:
                seat.time_left = min(seat.time_left, match.bank)
        seat.deadline = now + seat.time_left if running else None


def on_holiday(table: Table) -> set[int]:
    if table.match.clock_kind != ClockKind.DAYS:
        return set()
    holidays = Holiday.objects.current().filter(player__in=[seat.player for seat in table.seats])
    return set(holidays.values_list("player", flat=True))
