"""Standing orders: choices made in advance, so that a turn-based game calls people back less."""

from portal.accounts.notices import notify
from portal.matches.models import Seat
from portal.matches.table import Table


def follow_orders(table: Table) -> None:
    """Carry out orders until none has anything to do. One seat's move may free another's."""
    while any(_follow(table, seat, order) for seat in table.seats for order in seat.orders):
        pass


def _follow(table: Table, seat: Seat, order: str) -> bool:
    step = table.state.follow(seat.number, order)
    if step.move is not None:
        last_seen = seat.last_move  # Its player is away, and is yet to be shown all since then.
        table.play(seat, step.move.id)
        seat.last_move = last_seen
    if step.over:
        seat.orders = [other for other in seat.orders if other != order]
    if step.notice and seat.player:
        text = f"An order of yours lapsed. {step.notice}"
        table.announce(text, only=seat.number)
        notify([seat.player], text, table.match.get_absolute_url(), email=False)
    return step.move is not None
