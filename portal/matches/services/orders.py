"""Carries out standing orders and planned turns, so that a game waits for players less."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from engine import plans
from portal.matches import notices
from portal.matches.models import Seat
from portal.matches.runtime import LiveMatch


def follow_orders(table: LiveMatch) -> None:
    """Carry out plans and orders until none has anything to do. One move may free another."""
    while any(
        _follow_plan(table, seat) or any(_follow(table, seat, order) for order in seat.orders)
        for seat in table.seats
    ):
        pass


def withdraw_outdated_plan(table: LiveMatch, seat: Seat) -> None:
    """After a player's own move or undo, their plan no longer starts where they made it."""
    if seat.plan:
        seat.plan = []
        table.announce("You changed the position, which withdrew your plan.", only=seat.number)


@contextmanager
def withdrawing_stale_orders(table: LiveMatch, seat: Seat) -> Iterator[None]:
    """Wrap an undo. Afterwards, withdraw the seat's orders that no longer apply, and tell it.

    An order that would act at once is withdrawn too, since it could repeat the undone move.
    """
    offers = table.state.guide(seat.number).orders if seat.orders else ()
    labels = {offer.id: f"“{offer.label}”" for offer in offers}
    yield
    withdrawn = []
    for order in list(seat.orders):
        step = table.state.follow(seat.number, order)
        if step.over or step.move is not None:
            seat.orders = [other for other in seat.orders if other != order]
            withdrawn.append(labels.get(order, "the order that was being carried out"))
    if withdrawn:
        table.announce(f"Your undo withdrew {' and '.join(withdrawn)}.", only=seat.number)


def _follow(table: LiveMatch, seat: Seat, order: str) -> bool:
    """Carry out the next step of an order. Returns whether it made a move."""
    step = table.state.follow(seat.number, order)
    if step.move is not None:
        _play_unseen(table, seat, step.move.id)
    if step.over:
        seat.orders = [other for other in seat.orders if other != order]
    if step.notice and seat.player:
        table.announce(f"An order of yours lapsed. {step.notice}", only=seat.number)
        table.notify(notices.ORDER_LAPSED, [seat.player], reason=step.notice)
    return step.move is not None


def _follow_plan(table: LiveMatch, seat: Seat) -> bool:
    """Play the seat's next planned turn if it is due. Returns whether it was."""
    if not seat.plan or seat.number not in table.state.to_act():
        return False
    turn, seat.plan = msgspec.convert(seat.plan[0], list[plans.PlannedMove]), seat.plan[1:]
    fault = plans.turn_fault(table.state, seat.number, turn)
    for planned in turn:
        # Each move is checked again, since an earlier one may have revealed a card.
        if fault := fault or plans.move_fault(table.state, seat.number, planned):
            _lapse_plan(table, seat, fault)
            break
        _play_unseen(table, seat, planned.id)
        seat.last_request = seat.last_request or "planned"  # It counts as having moved.
    return True


def _lapse_plan(table: LiveMatch, seat: Seat, fault: str) -> None:
    seat.plan = []
    table.announce(f"Your plan lapsed. {fault}", only=seat.number)
    for each in table.seats:
        fault = fault.replace(f"{{{each.number}}}", str(each))
    table.notify(notices.PLAN_LAPSED, [seat.player], reason=fault)


def _play_unseen(table: LiveMatch, seat: Seat, move_id: str) -> None:
    last_seen = seat.last_move  # The player has seen nothing since their own last move.
    table.play(seat, move_id)
    seat.last_move = last_seen
