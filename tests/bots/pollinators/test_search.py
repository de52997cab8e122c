from dataclasses import replace
from random import Random

import pytest

from bots import plan
from bots.playing import follow, play_out
from bots.pollinators import BOTS
from tests.games.pollinators.positions import play, position

searching = pytest.mark.parametrize("level", ["medium", "hard"])


def planned(level, state, seat, **terms):
    return [move.id for move in plan("pollinators", level, state, seat, 1, **terms)]


@searching
def test_on_the_last_turn_a_bonus_counts_in_full(level):
    state = position("", "red-p3 green1 blue2 | pink-p2 red1 yellow1 purple1", cycle=7)
    follow(play(state, "end"), 1, plan("pollinators", level, state, 1, 1))
    assert state.result().breakdown[1]["flower_bonus"] == 10


@searching
def test_it_steals_from_the_leader(level):
    state = position("| bat red2 red2", "| bat bee bee moth", "| red1 green1 purple1", cycle=7)
    assert planned(level, play(state, "end", "end"), 2)[0].startswith("steal bat 1")


@searching
def test_a_plan_stops_at_a_draw_whose_luck_the_line_relied_on(level):
    lucky = play(position("", "compost", cycle=7), "end")
    lucky.deck = tuple(sorted(lucky.deck, key=lambda card: card == "red2"))
    best = BOTS[level].lines(lucky, 1)[0]
    assert [each.id for each in best.moves] == ["compost", "plant red2"]
    assert [each.id for each in best.plan(1)] == ["compost"]


@pytest.mark.parametrize("limit", [{"nodes": 0}, {"seconds": -1}])
def test_with_no_budget_left_a_bot_still_finishes_its_turn(limit):
    state = position("red1 red2 blue1")
    follow(state, 0, replace(BOTS["hard"], **limit)(state.copy(), 0, Random(1)))
    assert state.to_act() == [1]


@searching
def test_a_barred_move_is_not_searched(level):
    state = position("| red-p2 red-p3 blue-p2", cycle=2)
    assert planned(level, state, 0) == ["attract bird", "end"]
    assert planned(level, state, 0, barred=["attract"]) == ["end"]


@searching
def test_it_sprays_a_rival_whose_turn_begins_with_a_theft_in_reach(level):
    state = position("| red1 green1 purple1", "pesticides | bat bat", cycle=7)
    made = play_out(state, lambda seat: plan("pollinators", level, state, seat, 1))
    assert next(made).id == "pesticides 0"


@searching
def test_cards_from_the_last_draw_are_played_out_of_turn(level):
    state = play(position("restoration red2 red1 red1 red1 red1", "", cycle=7), "end")
    assert planned(level, state, 0) == ["restoration red2"]


@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
def test_out_of_turn_a_bot_with_nothing_to_gain_plans_nothing(level):
    state = play(position("fertilizer heat-wave red1 red1 red1 red1", "", cycle=7), "end")
    assert planned(level, state, 0) == []
