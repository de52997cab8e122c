from dataclasses import replace
from random import Random

import pytest

from bots import plan
from bots.playing import follow, play_out
from bots.pollinators import BOTS
from bots.pollinators.evaluation import PollinatorsEvaluation
from bots.search import Budget, beam
from engine import IllegalMove
from engine.moves import move
from tests.games.pollinators.positions import play, position

BY_SCORE = PollinatorsEvaluation.unfitted()


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_on_the_last_turn_a_bonus_counts_in_full(level):
    state = position("", "red-p3 green1 blue2 | pink-p2 red1 yellow1 purple1", cycle=7)
    follow(play(state, "end"), 1, plan("pollinators", level, state, 1, 1))
    assert state.result().breakdown[1]["flower_bonus"] == 10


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
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_with_no_budget_left_a_bot_still_finishes_its_turn(level, limit):
    state = position("red1 red2 blue1")
    follow(state, 0, replace(BOTS[level], **limit)(state.copy(), 0, Random(1)))
    assert state.to_act() == [1]


def test_following_stops_at_a_stale_move_or_a_barrier():
    plant, end = move("plant", "red1"), move("end")
    assert follow(position("red1"), 0, [plant, plant, end]) == [plant]
    assert follow(position("fertilizer"), 0, [end, move("fertilizer")]) == [end]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_cards_from_the_last_draw_are_played_out_of_turn(level):
    state = position("", "", cycle=7)
    state.deck = tuple(sorted(state.deck, key=lambda card: card in ("restoration", "red2")))
    state.deck = state.deck[:-8] + tuple(sorted(state.deck[-8:]))
    made = play_out(state, lambda seat: plan("pollinators", level, state, seat, 1))
    assert [each.id for each in made][:3] == ["end", "restoration red2", "restoration red2"]


@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
def test_out_of_turn_a_bot_with_nothing_to_gain_plans_nothing(level):
    state = play(position("fertilizer heat-wave red1 red1 red1 red1", "", cycle=7), "end")
    assert plan("pollinators", level, state, 0, 1) == []


def test_a_bot_that_cannot_move_stops_the_game_with_an_error():
    with pytest.raises(IllegalMove, match="seat 0 planned"):
        list(play_out(position(""), lambda seat: []))
