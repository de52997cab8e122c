"""Starts and stops players' clocks. All times are in site time: see `matches.site_time`."""

from portal.accounts.models import Holiday
from portal.matches.models import Match, Seat
from portal.matches.runtime import LiveMatch
from portal.matches.time_controls import ClockKind


def time_left(seat: Seat, now: float) -> float:
    return seat.time_left if seat.deadline is None else max(0.0, seat.deadline - now)


def update_clocks(table: LiveMatch) -> None:
    """Run the clocks of the people who must move, add their increments, and stop the others."""
    match = table.match
    if match.status == Match.Status.WAITING:
        return
    now, away = table.now, on_holiday(table)
    for seat in table.seats:
        running = seat.waited and not match.paused and seat.player_id not in away
        _time_the_wait(seat, now, running)
        if not match.clock_kind:
            continue
        earns_time = seat.waited and seat.turn != table.state.turn
        if running and seat.deadline is not None and not earns_time:
            continue  # Nothing changes, so its row need not be written.
        seat.time_left = time_left(seat, now)
        if earns_time:
            seat.turn, seat.reminded = table.state.turn, False
            seat.time_left += match.increment
            if match.clock_kind == ClockKind.DAYS:
                seat.time_left = min(seat.time_left, match.bank)
        seat.deadline = now + seat.time_left if running else None


def _time_the_wait(seat: Seat, now: float, running: bool) -> None:
    """Add up how long the game waits for a person, with or without a clock."""
    if running and seat.waited_since is None:
        seat.waited_since = now
    elif not running and seat.waited_since is not None:
        seat.seconds_waited += max(0.0, now - seat.waited_since)
        seat.waited_since, seat.waits = None, seat.waits + 1


def on_holiday(table: LiveMatch) -> set[int]:
    """The ids of the players on holiday. Holidays stop only a clock of days."""
    if table.match.clock_kind != ClockKind.DAYS:
        return set()
    holidays = Holiday.objects.current().filter(player__in=[seat.player for seat in table.seats])
    return set(holidays.values_list("player", flat=True))
