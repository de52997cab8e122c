"""The searching bots, with the first guess for weights, so that no refit disturbs these."""

from dataclasses import replace
from random import Random

import pytest

from bots import plan
from bots.playing import follow
from bots.rosalie import BOTS
from bots.rosalie.evaluation import RosalieEvaluation
from bots.rosalie.options import gathering
from games.rosalie import GAME
from games.rosalie.skills import SKILLS
from tests.games.rosalie.scenes import Scene, contract, flower, flowers, hybrid

MEDIUM, HARD = (
    replace(BOTS[level], evaluation=RosalieEvaluation.unfitted()) for level in ("medium", "hard")
)


def turn(scene, bot=MEDIUM):
    """The moves that seat 0 makes in the present turn or stretch."""
    made, number = [], scene.state.turn
    while scene.state.turn == number and 0 in scene.state.to_act():
        made += follow(scene.state, 0, bot(scene.state.copy(), 0, Random(0)))
    return [move.id for move in made]


def last_turn(**mine):
    scene = Scene(round=7, cards=["sakura-novelty"] * 4, **mine)
    scene.give(1, gardeners=0)
    scene.table.cycle = 5
    return scene


def test_tiles_are_harvested_before_they_are_swapped_for():
    rose = flower(colour="white")
    me = Scene(garden=[rose], graft=1, red=1, pink=1).me
    moves = gathering(me, (("white", 1), ("yellow", 1)))
    assert [move.id for move in moves] == [f"harvest {rose.id}", "swap red pink for yellow"]
    assert gathering(me, (("white", 2),), wilds=1) is None


def test_it_fetches_supplies_and_harvests_to_breed_a_fine_hybrid():
    prize = hybrid(vp=9)
    scene = Scene(garden=[flower(), flower(colour="white")], gardeners=2).offer(prize)
    assert "supplies" in turn(scene.turn("cultivate"))
    assert prize in scene.me.garden


def test_it_keeps_the_gardeners_that_its_flowers_need():
    scene = last_turn(garden=flowers(3, care=3, vp=2)).turn("construct")
    turn(scene)
    assert scene.me.gardeners == 3


def test_it_copies_an_action_that_is_worth_the_fee():
    scene = last_turn(garden=flowers(3, vp=9), coins=60)
    scene.table.boards = ({"construct": 1}, {})
    assert "copy construct" in turn(scene.turn("hire"))
    assert scene.points()["features"] == 36


def test_it_presents_when_idle_gardeners_would_earn_less():
    scene = last_turn(purple=3, gardeners=2).turn("present")
    assert turn(scene)[0] == "present 1"
    assert scene.me.vp == 12


def test_it_takes_a_contract_through_every_slot():
    order = contract(tiles=["red"], vp=9)
    scene = last_turn(contracts=[[order]], red=1, white=2, garden=[flower()]).contracts()
    turn(scene)
    assert scene.me.contracts[-1] == (order,)


@pytest.mark.parametrize(("debt", "reward"), [(0, "vp"), (2, "coins")])
def test_its_last_income_is_whatever_scores_more(debt, reward):
    assert turn(last_turn(debt=debt, coins=20).income())[0] == f"income {reward}"


def test_a_plan_stops_at_the_card_that_a_purchase_turns_up():
    scene = Scene(columns=2).offer(flower(vp=9, charm=3)).turn("cultivate")
    assert MEDIUM(scene.state, 0, Random(0))[-1].kind == "plant"


@pytest.mark.parametrize("limit", [{"nodes": 0}, {"seconds": -1}])
def test_with_no_budget_left_hard_still_finishes_its_turn(limit):
    assert turn(Scene().turn("cultivate"), replace(HARD, **limit))[-1] == "end"


def test_hard_looks_ahead_to_the_end_of_the_game():
    scene = last_turn(garden=flowers(3, vp=9))
    scene.table.cycle = 4
    scene.rows()
    while scene.state.to_act():
        seat = scene.state.to_act()[0]
        follow(scene.state, seat, (MEDIUM if seat else HARD)(scene.state.copy(), seat, Random(0)))
    assert scene.points()["features"] == 36


def whole_game(seats, seed):
    """Every plan is legal to its last move."""
    state, rng, made = GAME.new(seats, seed), Random(seed), []
    while waiting := state.to_act():
        seat = waiting[0]
        for move in plan("rosalie", "easy" if seat else "medium", state, seat, rng.getrandbits(64)):
            state.apply(seat, move)
            made.append(move.id)
    return made, state.result().scores


def test_a_seed_reproduces_a_game_in_which_medium_beats_easy():
    made, scores = whole_game(2, 4)
    assert whole_game(2, 4) == (made, scores)
    assert scores[0] > scores[1]


def test_a_skill_that_it_plans_to_take_in_its_turn_is_no_claim_on_the_last_tile():
    order = contract(tiles=["blue"], vp=9)
    scene = Scene(4, contracts=[[order]], award=1, abilities=["ringo-handshake"])
    scene.give(0, cards=["sakura-novelty"] * 4)
    for rival in (1, 2):
        scene.give(rival, abilities=SKILLS)
    scene.give(3, garden=flowers(3, flag="england") + flowers(3, flag="england"))
    scene.rows().table.order = (1, 2, 3, 0)
    line = MEDIUM.turn(scene.table, 0)
    assert {*line.table.estates[0].abilities} & {*SKILLS.values()}
    assert line.moves[-1].id == "end"
