from itertools import permutations

import pytest

from games.rosalie.rules import care
from tests.games.rosalie.scenes import Scene, ability_vp, flower, flowers, hybrid


def automating(*abilities, **mine):
    return Scene(abilities=abilities, **mine).turn("automate").play("act automate")


@pytest.mark.parametrize(("abilities", "robots"), [(["ibara-workshop"], 3), ([], 2)])
def test_workshop_has_a_third_small_robot(abilities, robots):
    scene = automating(*abilities, small_track=3, small_robots=2).play("automate small")
    assert scene.me.small_robots == robots


def test_spare_parts():
    scene = automating("ibara-spare-parts").play("automate big", "repeat automate")
    assert scene.me.coins == 20 - 3 - 7


def test_salvage():
    scene = automating("ibara-salvage").play("automate big")
    scene.refuses("take wand wand")
    assert scene.play("take wand graft").stock("wand", "graft") == (1, 1)
    assert scene.play("repeat automate", "automate big").asked() == "close"


def test_couriers_are_paid_for_hybrids_too():
    bred = hybrid()
    scene = Scene(
        abilities=["ibara-couriers"], small_robots=2, big_robots=1, red=1, white=1, wand=1
    )
    assert (
        scene.offer(bred).turn("cultivate").play("act cultivate", f"buy {bred.id}").me.coins == 23
    )


def test_robot_builders_can_chain_to_a_skill():
    scene = automating("ibara-robot-builders", electricity=1, features=["watermill"])
    scene.play("automate big", "accept ibara-robot-builders", "build watermill s2c1")
    assert (scene.asked(), scene.me.coins, scene.me.gardeners) == ("skill", 14, 2)
    assert scene.stock("electricity") == (0,)


@pytest.mark.parametrize(
    "mine", [{"features": ["windmill"]}, {"features": ["windmill"] * 2, "electricity": 1}]
)
def test_robot_builders_need_a_token_and_a_site(mine):
    scene = automating("ibara-robot-builders", gardeners=1, **mine)
    assert scene.play("automate big").asked() == "close"


@pytest.mark.parametrize("cards", [*permutations(["ibara-salvage", "ibara-robot-builders"])])
def test_salvage_pays_for_robot_builders_whichever_was_built_first(cards):
    scene = automating(*cards, gardeners=1).play("automate big", "take shovel electricity")
    scene.play("accept ibara-robot-builders", "build windmill s1c1")
    assert (scene.me.built, scene.stock("electricity")) == (["windmill"], (0,))


def test_supplies_can_pay_for_robot_builders():
    scene = automating("ibara-robot-builders").play("automate big")
    assert "needs Electricity" in scene.refuses("accept ibara-robot-builders")
    scene.play("supplies", "take electricity electricity", "take wand")
    scene.play("accept ibara-robot-builders", "build windmill s1c1")
    assert (scene.me.gardeners, scene.me.coins, scene.asked()) == (1, 20 - 6 - 7, "close")


def test_a_hastened_seedling_can_pay_for_robot_builders():
    seedling = flower(bonus={"electricity": 1})
    scene = automating("ibara-robot-builders", gardeners=1, graft=1, seedlings=[[seedling]])
    scene.play("automate big", f"hasten {seedling.id}", "plant r1c1")
    assert scene.play("accept ibara-robot-builders").asked() == "build"


def test_fine_tuning_full_automation_and_her_watermill():
    mine = {"big_robots": 2, "big_track": 3, "small_robots": 3, "small_track": 4}
    assert ability_vp("ibara-full-automation", "ibara-watermill", "engineer", **mine) == 4 + 2 + 6
    assert ability_vp("ibara-full-automation", small_track=4, big_track=7) == 8
    scene = Scene(abilities=["ibara-fine-tuning"], **mine)
    assert care.robot_care(scene.table, scene.me, "small") == 3


def test_heat_lamps_bring_each_flower_into_bloom_once():
    garden = [flower(), *flowers(2, two_season=False)]
    scene = Scene(round=2, abilities=["ibara-heat-lamps"], garden=garden, electricity=2)
    scene.give(0, big_track=1, big_robots=1, small_robots=1).care()
    assert scene.play("robot big r1c1 r2c1", "robot small r3c1", "care planned").stock("red") == (
        2,
    )
