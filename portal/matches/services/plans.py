"""Trying out, saving and withdrawing planned turns. `orders` plays them when they are due."""

from collections.abc import Sequence

import msgspec

from engine import IllegalMove, plans
from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Refusal
from portal.matches.models import Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.moves import locked_for, require_active

MOST_MOVES = 60


def rehearse(table: LiveMatch, player: Player | None, move_ids: Sequence[str]) -> plans.Rehearsal:
    """Where the moves would lead. Nothing is stored."""
    ratelimit.MOVES.spend(player.pk if player else None, 1 + len(move_ids) // 10)
    return _rehearse(table, table.seat_of(player), move_ids)


def save_plan(
    match_id: int, player: Player | None, move_ids: Sequence[str], details: Sequence[str] | None
) -> LiveMatch:
    """Replace the player's plan. `details` are the moves' costs as the player last saw them."""
    with locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        rehearsal = _rehearse(table, seat, move_ids)
        if rehearsal.unfinished:
            raise Refusal("A plan is made of whole turns. Finish the last one.", "unfinished_turn")
        costs = [move.detail for turn in rehearsal.turns for move in turn]
        if details is not None and list(details) != costs:
            raise Conflict("A cost has changed since you planned it. Look again.", "cost_changed")
        seat.plan, table.changed = msgspec.to_builtins(rehearsal.turns), True
    return table


def withdraw_plan(match_id: int, player: Player | None) -> LiveMatch:
    with locked_for(player, match_id) as table:
        seat = table.seat_of(player)
        seat.plan, table.changed = [], bool(seat.plan)
    return table


def _rehearse(table: LiveMatch, seat: Seat, move_ids: Sequence[str]) -> plans.Rehearsal:
    require_active(table, seat)
    if not table.state.can_plan(seat.number):
        reason = "It is your turn." if seat in table.to_act() else "There is nothing to plan now."
        raise Conflict(reason, "cannot_plan")
    try:
        return plans.rehearse(table.state, seat.number, move_ids)
    except IllegalMove as error:
        raise Refusal(str(error), "illegal_move") from None
