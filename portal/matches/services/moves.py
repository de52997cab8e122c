"""What a player does during a game: moves, undos and standing orders."""

from contextlib import AbstractContextManager

from engine import IllegalMove
from portal.accounts.models import Player
from portal.core import metrics, ratelimit
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.matches.models import Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.locking import locked
from portal.matches.services.orders import withdraw_outdated_plan, withdrawing_stale_orders


def make_move(match_id: int, player: Player | None, move_id: str, step: int) -> LiveMatch:
    """Make a move. `step` must equal `Seat.step`. Repeating the last request changes nothing."""
    with metrics.MOVE_SECONDS.time(), locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        if _accept_request(table, seat, step, f"move {move_id}"):
            seat.covered = False
            try:
                table.play(seat, move_id)
            except IllegalMove as error:
                raise Refusal(str(error), "illegal_move") from None
            withdraw_outdated_plan(table, seat)
    metrics.MOVES.inc(table.changed)
    return table


def undo(match_id: int, player: Player | None, step: int) -> LiveMatch:
    """Undo the player's latest move. `step` is checked as for a move."""
    with locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        if _accept_request(table, seat, step, "undo"):
            if not table.can_undo(seat):
                raise Refusal(
                    "There is nothing to undo: play has moved on, or something was revealed.",
                    "cannot_undo",
                )
            with withdrawing_stale_orders(table, seat):
                table.undo_last_move(seat)
            withdraw_outdated_plan(table, seat)
    return table


def set_order(match_id: int, player: Player | None, order: str, active: bool) -> LiveMatch:
    """Give or withdraw a standing order."""
    with locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        require_active(table, seat)
        offered = {offer.id: offer for offer in table.state.guide(seat.number).orders}
        if active and order not in offered:
            raise Refusal("That order cannot be given now.", "unknown_order")
        # Orders under one heading are alternatives, such as the rows to pick next.
        heading = offered[order].tray if active else ""
        dropped = {
            order,
            *(key for key, offer in offered.items() if heading and offer.tray == heading),
        }
        seat.orders = [each for each in seat.orders if each not in dropped] + [order] * active
        table.changed = True
    return table


def locked_for(player: Player | None, match_id: int) -> AbstractContextManager[LiveMatch]:
    ratelimit.MOVES.spend(player.pk if player else None)
    return locked(match_id)


def _accept_request(table: LiveMatch, seat: Seat, step: int, request: str) -> bool:
    """Check and remember a request. Returns False if it repeats the seat's latest one."""
    if seat.last_request == f"{step} {request}":
        return False
    require_active(table, seat)
    if step != seat.step:
        raise Conflict(f"Your seat is at step {seat.step}, not {step}. Look again.", "wrong_step")
    seat.last_request = f"{step} {request}"
    return True


def require_active(table: LiveMatch, seat: Seat) -> None:
    if seat.left_at:
        raise Forbidden("You have left this game.", "left")
    table.require_playing()
