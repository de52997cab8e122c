"""How the demonstration's players play."""

from collections.abc import Iterator, Sequence
from random import Random

import bots
from engine import Move, Result, State, frames
from portal.records.models import Record, Replay
from portal.records.replays import ReplayFrame, pack_replay


def moves_to_the_end(
    game: str, state: State, carelessness: Sequence[float], chance: Random
) -> Iterator[tuple[int, Move]]:
    """Each seat's moves, which the caller must make on `state` as they come.

    A seat plays as the easy bot does, but as often as it is careless it moves at random.
    """
    while waiting := state.to_act():
        seat, barriers = waiting[0], state.barriers
        for move in bots.plan(game, "easy", state, seat, chance.getrandbits(64)):
            legal = state.legal_moves(seat)
            if state.barriers != barriers or move not in legal:
                break
            if chance.random() < carelessness[seat]:
                yield seat, chance.choice(legal)
                break
            yield seat, move


def play(record: Record, carelessness: Sequence[float], chance: Random) -> tuple[Result, Replay]:
    """Play a record's game without a table, which is much quicker."""
    state = record.rules.new(len(carelessness), int(record.seed, 16))
    view = state.view(None)
    moves, shown = [], [ReplayFrame(None, state.round, frames.diff(None, view), [])]
    for seat, move in moves_to_the_end(record.game, state, carelessness, chance):
        events = state.log = []
        state.apply(seat, move)
        before, view = view, state.view(None)
        lines = [event.text for event in events if event.only is None]
        moves.append((seat, move.id))
        shown.append(ReplayFrame(seat, state.round, frames.diff(before, view), lines))
    result = state.result()
    assert result is not None
    return result, pack_replay(moves, shown)
