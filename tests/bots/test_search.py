from dataclasses import replace
from random import Random

import pytest

from bots.playing import follow, play_out
from bots.search import Budget, beam
from engine import IllegalMove
from engine.moves import move
from tests.bots.by_score import BEAM
from tests.games.pollinators.positions import position

BY_SCORE = BEAM.evaluation


def test_a_plan_stops_at_a_draw_whose_luck_the_line_relied_on():
    lucky = position("compost")
    lucky.deck = tuple(sorted(lucky.deck, key=lambda card: card == "red2"))
    best = beam(BY_SCORE, lucky, 0, 4, Budget(100, 10))[0]
    assert [each.id for each in best.moves] == ["compost", "plant red2", "end"]
    assert best.plan() == [move("compost")]


def test_orders_of_the_same_moves_are_searched_once():
    lines = beam(BY_SCORE, position("red1 blue1 purple1"), 0, 99, Budget(999, 10))
    assert len(lines) == 2**3


@pytest.mark.parametrize("limit", [{"nodes": 0}, {"seconds": -1}])
def test_with_no_budget_left_a_bot_still_finishes_its_turn(limit):
    state = position("red1 red2 blue1")
    follow(state, 0, replace(BEAM, **limit)(state.copy(), 0, Random(1)))
    assert state.to_act() == [1]


def test_following_stops_at_a_stale_move_or_a_barrier():
    plant, end = move("plant", "red1"), move("end")
    assert follow(position("red1"), 0, [plant, plant, end]) == [plant]
    assert follow(position("fertilizer"), 0, [end, move("fertilizer")]) == [end]


def test_a_bot_that_cannot_move_stops_the_game_with_an_error():
    with pytest.raises(IllegalMove, match="seat 0 planned"):
        list(play_out(position(""), lambda seat: []))
