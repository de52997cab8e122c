"""The searches, mostly with a plain value function, so that no retraining disturbs these."""

from dataclasses import replace
from random import Random

import pytest

from bots import plan
from bots.barring import NOTHING, Barred
from bots.network import POINTS_PER_UNIT, Network
from bots.playing import follow
from bots.rosalie import BOTS
from bots.rosalie.gathering import gathering, trade_for
from bots.rosalie.value import RosalieValue
from games.rosalie import GAME
from games.rosalie.skills import SKILLS
from games.rosalie.table import Deck
from tests.games.rosalie.scenes import Scene, contract, flower, flowers, hybrid

PLAIN_VALUES = {
    "cash tonight": 0.3,
    "flowers' VP": 1,
    "Hybrids": 5,
    "idle workers": 1,
    "flowers that will wither": -7,
    "the best of them": 0.5,
}


def plain_value():
    """A network with only its direct path, which gives each of a few features a fixed worth."""
    names = RosalieValue.feature_names()
    network = Network.untrained(names, 1, width=1, seed=0)
    network.weights["last"][:] = 0
    network.deviation[:] = 100
    for name, worth in PLAIN_VALUES.items():
        network.weights["first"][names.index(name), -1] = worth * 100 / POINTS_PER_UNIT
    return RosalieValue(network)


EASY, MEDIUM, HARD = (replace(bot, value=plain_value()) for bot in BOTS.values())


def turn(scene, bot=MEDIUM, barred=NOTHING):
    """The moves that seat 0 makes in the present turn or stretch."""
    made, number = [], scene.state.turn
    while scene.state.turn == number and 0 in scene.state.to_act():
        made += follow(scene.state, 0, bot(scene.state.copy(), 0, Random(0), barred))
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


def test_the_most_plentiful_resources_are_traded_and_wands_are_kept():
    stock = {"shovel": 1, "electricity": 3, "graft": 0, "wand": 5}
    assert trade_for(stock, "wand").id == "trade electricity electricity electricity for wand"
    assert trade_for(stock | {"electricity": 2}, "shovel") is None


@pytest.mark.parametrize(("bot", "withered"), [(HARD, 0), (MEDIUM, 1)], ids=["hard", "medium"])
def test_only_hard_trades_for_a_shovel_to_save_a_flower(bot, withered):
    scene = last_turn(garden=flowers(1, care=4, vp=2), gardeners=1, electricity=3)
    turn(scene.care(), bot)
    assert len(scene.me.withered) == withered


@pytest.mark.parametrize(("unseen_vp", "draws"), [(9, True), (5, False)])
def test_it_pays_for_an_extra_draw_when_unseen_cards_are_worth_it(unseen_vp, draws):
    scene = Scene(gardeners=1).offer(flower(vp=5))
    unseen = tuple(rose.id for rose in flowers(10, vp=unseen_vp))
    scene.table.decks |= {"basic": Deck(unseen)}
    made = turn(scene.turn("cultivate"))
    assert any(move.startswith("draw") for move in made) == draws


@pytest.mark.parametrize("parents", [("red", "white"), ("yellow", "pink")])
def test_of_two_like_hybrids_it_takes_the_one_that_a_rival_could_breed(parents):
    tiles = dict.fromkeys(("red", "white", "yellow", "pink"), 1)
    scene = Scene(gardeners=1, wand=1, **tiles).give(1, **dict.fromkeys(parents, 1))
    pair = hybrid(vp=5, parents=("red", "white")), hybrid(vp=5, parents=("yellow", "pink"))
    scene.table.market = ((), (), pair)
    pair[0].vp += 0.01  # Lines of the very same value count as one.
    turn(scene.turn("cultivate"), MEDIUM, Barred(["draw"]))
    assert [dict(rose.parents) for rose in scene.me.flowers] == [dict.fromkeys(parents, 1)]


@pytest.mark.parametrize("bot", [EASY, MEDIUM, HARD], ids=["easy", "medium", "hard"])
def test_a_barred_sale_is_not_made(bot):
    assert turn(last_turn(purple=3).show(), bot)[0].startswith("sell")
    assert turn(last_turn(purple=3).show(), bot, Barred(["sell"])) == ["pass"]


def test_easy_overlooks_a_copy():
    scene = last_turn(garden=flowers(3, vp=9), coins=60)
    scene.table.boards = ({"construct": 1}, {})
    assert "copy construct" not in turn(scene.turn("hire"), EASY)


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


@pytest.mark.parametrize(("debt", "reward"), [(0, "vp"), (4, "coins")])
def test_its_last_sale_is_for_whatever_scores_more(debt, reward):
    sale = turn(last_turn(purple=3, debt=debt, coins=20).show())[0]
    assert sale.startswith("sell")
    assert sale.endswith(reward)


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
    line = MEDIUM.turn(scene.table, 0, Random(0), NOTHING)
    assert {*line.table.estates[0].abilities} & {*SKILLS.values()}
    assert line.moves[-1].id == "end"
