"""What a seated person does during a game."""

from contextlib import AbstractContextManager

from engine import IllegalMove
from portal.accounts.models import Player
from portal.hosting import limits, metrics
from portal.matches.locking import locked
from portal.matches.models import Seat
from portal.matches.table import Table
from portal.refusals import Conflict, Forbidden, Refusal


def make_move(match_id: int, player: Player | None, move_id: str, step: int) -> Table:
    with metrics.MOVE_SECONDS.time(), _locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        if _is_new(table, seat, step, f"move {move_id}"):
            seat.covered = False
            try:
                table.play(seat, move_id)
            except IllegalMove as error:
                raise Refusal(str(error), "illegal_move") from None
    metrics.MOVES.inc(table.changed)
    return table


def undo(match_id: int, player: Player | None, step: int) -> Table:
    with _locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        if _is_new(table, seat, step, "undo"):
            if not table.can_undo(seat):
                raise Refusal(
                    "There is nothing to undo: play has moved on, or something was revealed.",
                    "cannot_undo",
                )
            table.take_back(seat)
            seat.orders = []  # Or one of them might make the same move again.
    return table


def set_order(match_id: int, player: Player | None, order: str, active: bool) -> Table:
    with _locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        _require_active(table, seat)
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


def _locked_for(player: Player | None, match_id: int) -> AbstractContextManager[Table]:
    limits.MOVES.spend(player.pk if player else None)
    return locked(match_id)


def _is_new(table: Table, seat: Seat, step: int, request: str) -> bool:
    """False for the seat's latest request sent again. Any other wrong step is refused."""
    if seat.last_request == f"{step} {request}":
        return False
    _require_active(table, seat)
    if step != seat.step:
        raise Conflict(f"Your seat is at step {seat.step}, not {step}. Look again.", "wrong_step")
    seat.last_request = f"{step} {request}"
    return True


def _require_active(table: Table, seat: Seat) -> None:
    if seat.left_at:
        raise Forbidden("You have left this game.", "left")
    table.require_playing()
