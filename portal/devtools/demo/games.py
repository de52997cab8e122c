"""Plays the demonstration's games."""

from collections.abc import Iterator, Sequence
from random import Random

import bots
from engine import Move, Result, State, frames
from portal.records.editions import load_edition
from portal.records.models import Record, Replay
from portal.records.replays import ReplayFrame, pack_replay


def moves_to_the_end(
    game: str, state: State, error_rates: Sequence[float], rng: Random
) -> Iterator[tuple[int, Move]]:
    """Yield (seat, move) until the game ends. The caller must apply each move to `state`.

    A seat plays as the easy bot does, except that each move is random with the probability of its
    error rate.
    """
    while waiting := state.to_act():
        seat, barriers = waiting[0], state.barriers
        for move in bots.plan(game, "easy", state, seat, rng.getrandbits(64)):
            legal = state.legal_moves(seat)
            if state.barriers != barriers or move not in legal:
                break
            if rng.random() < error_rates[seat]:
                yield seat, rng.choice(legal)
                break
            yield seat, move


def play(record: Record, error_rates: Sequence[float], rng: Random) -> tuple[Result, Replay]:
    """Play a record's game on the engine alone, which is much quicker than through a match."""
    assert record.edition_id is not None
    edition = load_edition(record.edition_id)
    state = record.rules.new(len(error_rates), int(record.seed, 16), edition=edition)
    view = state.view(None)
    moves, shown = [], [ReplayFrame(None, state.round, frames.diff(None, view), [])]
    for seat, move in moves_to_the_end(record.game, state, error_rates, rng):
        events = state.log = []
        state.apply(seat, move)
        before, view = view, state.view(None)
        lines = [event.text for event in events if event.only is None]
        moves.append((seat, move.id))
        shown.append(ReplayFrame(seat, state.round, frames.diff(before, view), lines))
    result = state.result()
    assert result is not None
    return result, pack_replay(moves, shown)
