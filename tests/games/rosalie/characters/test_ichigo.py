import pytest

from tests.games.rosalie.scenes import Scene, ability_vp, flower, flowers, income_of

SAVINGS = "ichigo-savings"


def buying(card, *abilities, **mine):
    scene = Scene(abilities=abilities, **mine).offer(card).turn("cultivate")
    return scene.play("act cultivate", f"buy {card.id}")


def test_a_seedling_adds_to_her_savings_when_taken_and_not_when_planted():
    seedling = flower(tier=(1, 1))
    scene = buying(seedling, SAVINGS, graft=1)
    assert scene.me.counter == 1
    assert scene.play(f"hasten {seedling.id}", "plant r1c1").me.counter == 1


@pytest.mark.parametrize(
    ("saved", "gained"), [(0, (0, 0, 0)), (1, (1, 0, 0)), (4, (1, 2, 0)), (7, (1, 2, 7))]
)
def test_savings_pay_income_and_stay(saved, gained):
    scene = income_of(SAVINGS, counter=saved)
    assert (*scene.stock("shovel", "electricity"), scene.me.coins - 24) == gained
    assert scene.me.counter == saved


@pytest.mark.parametrize(("cards", "coins"), [([], 22), (["ichigo-dividend"], 28)])
def test_savings_are_taken_back_one_at_a_time(cards, coins):
    scene = Scene(abilities=[SAVINGS, "cuttings", *cards], counter=2).turn("hire")
    scene.play(f"use {SAVINGS}", f"use {SAVINGS}", "use cuttings", "take red")
    assert scene.me.coins == coins
    scene.refuses(f"use {SAVINGS}")


@pytest.mark.parametrize(("price", "coins"), [(6, 17), (2, 20)])
def test_haggler_lowers_the_price_but_not_the_repeat_fee(price, coins):
    scene = buying(flower(price=(price, price), tier=(1, 1)), "ichigo-haggler")
    assert scene.me.coins == coins
    assert scene.play("repeat cultivate").me.coins == coins - 4


def test_robot_fund():
    scene = Scene(abilities=["ichigo-robot-fund"]).turn("automate")
    assert scene.play("act automate", "automate small").me.counter == 1


def test_glass_fund():
    scene = Scene(abilities=["ichigo-glass-fund"]).turn("develop")
    assert scene.play("act develop", "greenhouse 1").me.counter == 2


def test_down_payment_is_once_a_round_and_can_wait():
    scene = Scene(abilities=[SAVINGS, "ichigo-down-payment"], counter=3).turn("hire")
    scene.play(f"use {SAVINGS}", "skip")
    scene.play(f"use {SAVINGS}", "accept ichigo-down-payment", "garden-board")
    assert (scene.me.columns, scene.play(f"use {SAVINGS}").asked()) == (2, "action")


def test_tinkerer():
    scene = buying(flower(), "ichigo-tinkerer", electricity=1)
    scene.play("plant r1c1", "accept ichigo-tinkerer", "automate big")
    assert (scene.me.big_robots, *scene.stock("electricity")) == (1, 0)


def test_supplies_can_pay_for_tinkerer():
    scene = buying(flower(), "ichigo-tinkerer").play("plant r1c1", "supplies")
    scene.play("take electricity electricity", "take wand", "accept ichigo-tinkerer")
    assert scene.play("automate big").me.big_robots == 1
    assert buying(flower(), "ichigo-tinkerer", gardeners=1).play("plant r1c1").asked() == "close"


def test_down_payment_is_used_once_though_two_coins_offered_it():
    scene = Scene(abilities=[SAVINGS, "ichigo-down-payment"], counter=3).turn("hire")
    scene.play(f"use {SAVINGS}", f"use {SAVINGS}", "accept ichigo-down-payment", "garden-board")
    assert scene.asked() == "action"


@pytest.mark.parametrize(("saved", "vp"), [(2, 0), (3, 1), (5, 3), (7, 6)])
def test_nest_egg(saved, vp):
    assert ability_vp("ichigo-nest-egg", counter=saved) == vp


def test_her_watermill():
    assert ability_vp("ichigo-watermill", garden=flowers(8)) == 2
