"""What an organiser can do to a running match. The caller checks who is asking, and logs it."""

from collections.abc import Sequence

from portal.accounts.models import Player
from portal.matches.ending import abort, finish_with_places
from portal.matches.leaving import leave
from portal.matches.locking import locked
from portal.refusals import Refusal


def substitute(match_id: int, seat_number: int, player: Player) -> None:
    """Put someone else in a seat, with a full clock. The game is not rated for them."""
    with locked(match_id) as table:
        table.require_playing()
        if not 0 <= seat_number < len(table.seats):
            raise Refusal("This table has no such seat.")
        if not player.level and (player.user is None or table.find_seat(player)):
            raise Refusal("A substitute is a bot, or has an account and no seat at this table.")
        seat = table.seats[seat_number]
        seat.player, seat.substitute, seat.left_at = player, True, None
        seat.time_left, seat.deadline = table.match.bank, None
        seat.timed_out = seat.covered = seat.emailed = False
        seat.orders, seat.last_request, seat.undoable = [], "", 0
        table.set_barrier()
        table.announce(f"{{{seat_number}}} takes over the seat as a substitute.")
        table.reseated = True


def set_paused(match_id: int, paused: bool) -> None:
    """Stop or restart the clocks. Moves can still be made."""
    with locked(match_id) as table:
        if table.is_playing and table.match.paused != paused:
            table.match.paused = paused
            table.announce("The clocks are paused." if paused else "The clocks run again.")


def forfeit(match_id: int, player: Player) -> None:
    with locked(match_id) as table:
        seat = table.find_seat(player)
        if table.is_playing and seat and not seat.left_at:
            leave(table, seat, "forfeits")


def adjudicate(match_id: int, places: Sequence[int]) -> None:
    """End the game with these places, by seat. Leavers still come last."""
    with locked(match_id) as table:
        table.require_playing()
        if len(places) != len(table.seats) or not all(1 <= each <= len(places) for each in places):
            raise Refusal(f"Give each seat a place from 1 to {len(table.seats)}.")
        table.announce("The game is settled without being played out.")
        finish_with_places(table, places)


def cancel(match_id: int) -> None:
    with locked(match_id) as table:
        if not table.match.is_over:
            abort(table, "The game is called off.")
