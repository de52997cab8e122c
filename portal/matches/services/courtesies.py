"""What a player can do about a slow rival: nudge them, or give them more time."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Player
from portal.core.exceptions import Conflict, Refusal
from portal.matches import notices
from portal.matches.models import Match, Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.clocks import on_holiday
from portal.matches.services.moves import locked_for, require_active
from portal.matches.services.seating_checks import check_blocks
from portal.matches.time_controls import DAY, MINUTE, ClockKind

BETWEEN_NUDGES = timedelta(days=1)
GIFTS: dict[str, tuple[int, str]] = {
    ClockKind.LIVE: (MINUTE, "a minute"),
    ClockKind.DAYS: (DAY, "a day"),
}
MOST_GIFTS = 5
"""For one seat in one game, so that two players cannot keep a third waiting for ever."""


@transaction.atomic
def nudge(match: Match, player: Player | None, seat_number: int) -> None:
    """Remind a rival of their turn. A seat gets one nudge a day, whoever sends it."""
    table = LiveMatch(match)
    rival = _rival(table, table.seat_of(player), seat_number)
    assert player is not None
    check_blocks(player, [rival.player], "nudge")
    if not match.is_turn_based:
        raise Conflict("In a live game, the clock does the nudging.", "live_game")
    if not rival.waited:
        raise Conflict(f"The game is not waiting for {rival}.", "not_waited_for")
    if rival.player_id in on_holiday(table):
        raise Conflict(f"{rival} is on holiday.", "on_holiday")
    now = timezone.now()
    # The match is not locked or changed, as a nudge must not count as activity in it.
    unnudged = Seat.objects.filter(pk=rival.pk).exclude(nudged_at__gt=now - BETWEEN_NUDGES)
    if not unnudged.update(nudged_at=now):
        raise Conflict(f"{rival} has already been nudged in the last day.", "already_nudged")
    table.notify(notices.NUDGED, [rival.player], actor=player)


def give_time(match_id: int, player: Player | None, seat_number: int) -> LiveMatch:
    """Add a minute to a rival's live clock, or a day to a turn-based one."""
    with locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        rival = _rival(table, seat, seat_number)
        if not table.match.clock_kind:
            raise Conflict("This game has no clock.", "no_clock")
        if table.match.arranged:
            raise Conflict("In a competition, only an organiser can stop the clocks.", "arranged")
        if rival.time_gifts >= MOST_GIFTS:
            raise Conflict(f"{rival} has been given time {MOST_GIFTS} times.", "no_more_time")
        seconds, amount = GIFTS[table.match.clock_kind]
        rival.time_gifts += 1
        rival.time_left += seconds
        if rival.deadline is not None:
            rival.deadline += seconds
        table.announce(f"{{{seat.number}}} gives {{{rival.number}}} {amount} more.")
    return table


def _rival(table: LiveMatch, own: Seat, number: int) -> Seat:
    require_active(table, own)
    seat = next((seat for seat in table.seats if seat.number == number), own)
    if seat is own or not seat.is_person or seat.left_at:
        raise Refusal("Choose the seat of another person who is playing.", "no_rival")
    return seat
