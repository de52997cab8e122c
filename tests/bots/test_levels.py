"""What every bot of every game must do."""

from random import Random

import pytest

from bots import LEVELS, levels, plan
from bots.playing import follow
from engine import SetupError
from games import all_games, get_game
from tests.games.random_play import random_moves

BOTS = [(game, level) for game in all_games() for level in levels(game.name)]


def positions(game, count=4):
    """Spread over a random game, from its first decision."""
    state, seen = game.new(max(game.seat_counts), 3), []
    for seat, move in random_moves(state, Random(3)):
        seen.append(state.copy())
        state.perform(seat, move)
    return seen[:: len(seen) // count + 1]


@pytest.mark.parametrize(("game", "level"), BOTS, ids=lambda each: getattr(each, "name", each))
def test_changing_what_a_bot_cannot_know_never_changes_its_plan(game, level):
    for state in positions(game):
        seat, dump = state.to_act()[0], state.dump()
        moves = plan(game.name, level, state, seat, 9)
        assert state.dump() == dump
        assert plan(game.name, level, state.sample(seat, 1), seat, 9) == moves
        assert follow(state, seat, moves)


def test_levels_come_weakest_first():
    assert levels("pollinators") == LEVELS == ("random", "easy", "medium", "hard")


def test_an_unknown_level_is_refused():
    with pytest.raises(SetupError, match="no bot called 'expert'"):
        plan("pollinators", "expert", get_game("pollinators").new(2, 1), 0, 1)
