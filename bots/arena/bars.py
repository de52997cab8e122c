"""Checks that a bar names real moves. A misspelt one would seem to cost a bot nothing."""

from difflib import get_close_matches
from functools import lru_cache
from random import Random
from typing import Any

from bots import levels, plan
from bots.playing import follow
from engine import Edition, SetupError
from games import get_game

SAMPLE_GAMES = 40


def check_bar(game: str, edition: Edition[Any], words: str) -> None:
    """Raise SetupError unless the game declares these words, or a sample game offers the move."""
    known = set(get_game(game).move_prefixes)
    if words in known:
        return
    for seed in range(SAMPLE_GAMES):
        known |= _move_prefixes(game, edition, seed)
        if words in known:
            return
    close = get_close_matches(words, sorted(known))
    hint = f"Did you mean {' or '.join(map(repr, close))}?" if close else "See the Move tables."
    raise SetupError(f"No move in {SAMPLE_GAMES} sample games begins with {words!r}. {hint}")


@lru_cache(maxsize=SAMPLE_GAMES)
def _move_prefixes(game: str, edition: Edition[Any], seed: int) -> frozenset[str]:
    """The first words of every move offered in a game that mixes easy and random play."""
    rules, rng = get_game(game), Random(seed)
    state = rules.new(max(rules.seat_counts), seed, edition=edition)
    ids: set[str] = set()
    while waiting := state.to_act():
        seat, level = waiting[0], rng.choice(levels(game)[:2])
        for move in plan(game, level, state, seat, rng.getrandbits(64)):
            ids.update(offered.id for offered in state.legal_moves(seat))
            if not follow(state, seat, [move]):
                break
    return frozenset(id.rsplit(" ", cut)[0] for id in ids for cut in range(id.count(" ") + 1))
