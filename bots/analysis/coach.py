"""Help during a game."""

from collections.abc import Sequence

from bots.analysis import reasons
from bots.analysis.analyst import analyst_of
from bots.analysis.measuring import compare, imagined, is_mistake
from bots.analysis.turns import ids, legal_move
from bots.analysis.verdicts import Caution, Hint
from engine import IllegalMove, State


def hint(game_name: str, state: State, seat: int) -> Hint | None:
    """Return a good move and its reason, or None if the game is not waiting for the seat."""
    if seat not in state.to_act():
        return None
    analyst, sample = analyst_of(game_name), imagined(state, seat)
    best = analyst.best_plan(sample, seat)
    line = ids(best.moves)
    return Hint(line[0], reasons.advice(analyst, sample, seat, best), line)


def warning(game_name: str, state: State, seat: int, moves: Sequence[str]) -> Caution | None:
    """Return a warning if the last of these moves would make a mistake stand.

    `state` is the position at the last barrier, and `moves` are the seat's own since then. An
    illegal move gets no warning, since the engine will refuse it.
    """
    analyst, sample = analyst_of(game_name), imagined(state, seat)
    if seat not in sample.to_act() or analyst.turn_of(sample, seat) is None:
        return None
    after, made = sample.copy(), []
    for move_id in moves:
        if after.barriers > sample.barriers:
            return None
        try:
            made.append(legal_move(after, seat, move_id))
        except IllegalMove:
            return None
        after.perform(seat, made[-1])
    if after.barriers == sample.barriers and seat in after.to_act():
        return None
    found = compare(analyst, state, seat, made, slight=analyst.noise)
    if not is_mistake(analyst, [found]):
        return None
    better, loss = found.better, round(found.loss, 1)
    text = reasons.lowered(reasons.in_order(reasons.told(analyst, sample, seat, better.moves)))
    why = reasons.criticism(analyst, seat, better.state, found.played.state, found.gain, loss)
    return Caution(loss, f"Better: {text}. {why}", ids(better.moves))


def danger(game_name: str, state: State, seat: int) -> str:
    """Return a warning of harm to come, with the ways out that exist now, or nothing."""
    if seat not in state.to_act():
        return ""
    return analyst_of(game_name).danger(imagined(state, seat), seat)
