"""Clocks. They run on site time, which stands still while the site is down."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Holiday
from portal.matches.models import Match, Seat, Uptime
from portal.matches.table import Table
from portal.matches.time_controls import ClockKind

LONGEST_SILENCE = 15
"""Seconds without a sweep, after which the site counts as having been down."""


def site_time() -> float:
    """For how many seconds the site has been up in all."""
    return _seconds_at(Uptime.objects.get_or_create(pk=1)[0], timezone.now())


@transaction.atomic
def note_uptime() -> None:
    uptime = Uptime.objects.select_for_update().get_or_create(pk=1)[0]
    now = timezone.now()
    uptime.seconds, uptime.noted_at = _seconds_at(uptime, now), now
    uptime.save()


def time_left(seat: Seat, now: float) -> float:
    return seat.time_left if seat.deadline is None else max(0.0, seat.deadline - now)


def run_clocks(table: Table) -> None:
    """Start the clocks of the people who are waited for, and stop the rest."""
    match = table.match
    if not match.clock_kind or match.status == Match.Status.WAITING:
        return
    now, resting = site_time(), on_holiday(table)
    for seat in table.seats:
        seat.time_left = time_left(seat, now)
        if seat.waited and seat.turn != table.state.turn:
            seat.turn, seat.reminded = table.state.turn, False
            seat.time_left += match.increment
            if match.clock_kind == ClockKind.DAYS:
                seat.time_left = min(seat.time_left, match.bank)
        running = seat.waited and not match.paused and seat.player_id not in resting
        seat.deadline = now + seat.time_left if running else None


def on_holiday(table: Table) -> set[int]:
    if table.match.clock_kind != ClockKind.DAYS:
        return set()
    holidays = Holiday.objects.current().filter(player__in=[seat.player for seat in table.seats])
    return set(holidays.values_list("player", flat=True))


def _seconds_at(uptime: Uptime, now: datetime) -> float:
    silence = (now - uptime.noted_at).total_seconds()
    return uptime.seconds + (silence if 0 <= silence <= LONGEST_SILENCE else 0)
