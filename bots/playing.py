"""How bots' plans are carried out."""

from collections.abc import Callable, Iterable, Iterator

from engine import IllegalMove, Move, State


def follow(state: State, seat: int, plan: Iterable[Move]) -> list[Move]:
    """Play a plan while it stays legal, up to the first barrier. Gives the moves made."""
    barriers = state.barriers
    made: list[Move] = []
    for move in plan:
        if state.barriers > barriers or move not in state.legal_moves(seat):
            break
        state.perform(seat, move)
        made.append(move)
    return made


def play_out(state: State, plan_for: Callable[[int], list[Move]]) -> Iterator[Move]:
    """Play to the end of the game, giving each move made. Off-turn cards come before each plan."""
    while waiting := state.to_act():
        for seat in state.off_turn_seats():
            while seat in state.off_turn_seats() and (made := follow(state, seat, plan_for(seat))):
                yield from made
        seat = waiting[0]
        planned = plan_for(seat)
        if not (made := follow(state, seat, planned)):
            raise IllegalMove(f"The bot in seat {seat} planned {planned}, which it cannot play.")
        yield from made
