"""Turns planned in advance: trying them out while others play, and checking them when due."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from engine.guide import Offer
from engine.moves import IllegalMove
from engine.state import State


class PlannedMove(Struct, frozen=True):
    """A move with the words of its `Offer`, as the player saw them when planning it."""

    id: str
    label: str
    detail: str
    confirm: str = ""


@dataclass(frozen=True, slots=True)
class Rehearsal:
    """Where some planned moves lead, if the other seats do nothing meanwhile."""

    state: State
    """The position after the moves. It holds nothing that is hidden from the seat."""
    turns: list[list[PlannedMove]]
    """The finished turns. The seat's part of a simultaneous phase counts as one."""
    unfinished: list[PlannedMove]
    """The moves of a turn that has been begun."""
    can_go_on: bool


def rehearse(state: State, seat: int, move_ids: Iterable[str]) -> Rehearsal:
    """Try the moves from the seat's next decision on. `state.can_plan(seat)` must hold.

    Raises IllegalMove. `state` is not changed.
    """
    state, can_go_on = state.rehearsal(seat), True
    turns: list[list[PlannedMove]] = []
    moves: list[PlannedMove] = []
    for move_id in move_ids:
        if not can_go_on:
            raise IllegalMove("That is further ahead than you can plan.")
        offer = _offer(state, seat, move_id)
        if offer is None:
            raise IllegalMove(state.objection(seat, move_id))
        moves.append(PlannedMove(offer.id, offer.label, offer.detail, offer.confirm))
        turn = state.turn
        state.apply(seat, move_id)
        if state.turn == turn and seat in state.to_act():
            continue
        turns.append(moves)
        moves = []
        if seat not in state.to_act() and (can_go_on := state.can_plan(seat)):
            state = state.rehearsal(seat)
    return Rehearsal(state, turns, moves, can_go_on)


def move_fault(state: State, seat: int, planned: PlannedMove) -> str:
    """Why the move cannot now be made as it was planned, or "" if it can."""
    offer = _offer(state, seat, planned.id)
    if offer is None:
        return f"“{planned.label}” is no longer possible."
    if offer.detail != planned.detail:
        return f"“{planned.label}” would not cost and gain what you planned."
    return ""


def turn_fault(state: State, seat: int, turn: Sequence[PlannedMove]) -> str:
    """Why the whole turn cannot now be played as it was planned, or "" if it can.

    It is tried on a sample, so the answer tells nothing of the cards that it would reveal.
    """
    trial = state.sample(seat, 0)
    for planned in turn:
        if fault := move_fault(trial, seat, planned):
            return fault
        trial.apply(seat, planned.id)
    return ""


def _offer(state: State, seat: int, move_id: str) -> Offer | None:
    return next((offer for offer in state.guide(seat).offers if offer.id == move_id), None)
