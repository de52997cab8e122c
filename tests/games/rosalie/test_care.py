from random import Random

import pytest

from games.rosalie.rules import care
from games.rosalie.rules.care_advice import care_available, suggested_plan
from tests.games.rosalie.scenes import Scene, contract, flower, flowers, hybrid


def test_a_flower_short_of_care_withers():
    short = flower(care=2, charm=2, bonus={"coins": 3})
    scene = Scene(garden=[*flowers(2, care=2), short], charm=3, gardeners=1, shovel=2, vp=10).care()
    scene.play("add gardener", "add shovel", "add shovel")
    assert "too little care" in scene.refuses("care planned")
    assert "wither" in scene.play("give-up r3c1").offered("care planned").confirm
    me = scene.play("care planned").me
    assert (me.withered, me.garden[2], me.charm, me.coins, me.vp) == ((short,), None, 1, 20, 10)
    assert scene.stock("red", "shovel") == (2, 0)
    assert scene.points()["withered"] == -7


def test_flowers_withering_together_move_charm_once():
    garden = [flower(care=1, charm=2), flower(care=1, charm=-2)]
    me = Scene(garden=garden, charm=-3, gardeners=0).care().play("care suggested").me
    assert (len(me.withered), me.charm, me.coins) == (2, -3, 20)


def test_a_flower_may_be_given_up_by_choice_or_spared_again():
    scene = Scene(garden=flowers(2, care=1)).care().play("give-up r1c1", "give-up r2c1")
    scene.play("spare r2c1", "add gardener", "add gardener", "remove gardener", "care planned")
    assert (len(scene.me.withered), scene.me.gardeners) == (1, 2)


def test_power_comes_from_supply_and_then_from_tokens():
    order = contract(tiles=["red"], ribbons=[{"electricity": 2}, {"coins": 1}])
    scene = Scene(round=2, abilities=["ibara-workshop"], electricity=2, contracts=[[order]])
    scene.give(0, garden=flowers(6), greenhouses=(0, 1), big_track=3, big_robots=2).care()
    scene.play("robot big r1c1 r2c1", "light 1")
    assert "2 Electricity" in scene.refuses("robot big r1c2 r2c2")
    assert scene.play("care planned").stock("electricity") == (1,)
    scene.play(f"complete {order.id}").refuses("light 2")


def test_windmills_add_supply_and_what_is_unused_is_lost():
    scene = Scene(features=["windmill", "windmill"])
    assert care.electricity_supply(scene.table, scene.me) == 4
    assert scene.contracts().stock("electricity") == (0,)


def test_a_plan_cannot_spend_what_has_since_been_traded_away():
    scene = Scene(garden=flowers(1, care=1), shovel=3).care().play("add shovel")
    scene.play("trade shovel shovel shovel for wand")
    assert "more Shovels" in scene.refuses("care planned")


@pytest.mark.parametrize(("round", "plan", "tiles"), [(2, ["light 1"], 3), (2, [], 2), (3, [], 4)])
def test_spring_flowers_bloom_in_autumn_only_under_a_lit_greenhouse(round, plan, tiles):
    garden = [flower(two_season=False), flower(), None, flower(two_season=False), flower()]
    scene = Scene(round=round, garden=garden, greenhouses=(0, 1), electricity=2).care()
    scene.play(*plan, "care planned")
    assert (*scene.stock("red"), scene.me.withered) == (tiles, ())


def test_greenhouses_are_not_lit_in_spring():
    assert "Spring" in Scene(greenhouses=(0,), electricity=2).care().refuses("light 1")


@pytest.mark.parametrize(
    ("track", "size", "places"),
    [
        (3, "big", ["r1c1 r2c1"]),
        (4, "big", ["r1c1 r2c1", "r1c1 r1c2"]),
        (5, "small", ["r1c1", "r2c1", "r1c2"]),
        (6, "small", ["r1c1", "r2c1", "r1c2", "r1c1 r1c2"]),
    ],
)
def test_where_robots_may_stand(track, size, places):
    garden = [flower(), flower(), None, flower()]
    scene = Scene(garden=garden, big_track=track, electricity=2, **{f"{size}_robots": 1}).care()
    assert scene.moves("robot") == [f"robot {size} {place}" for place in places]


def test_robots_care_for_what_they_touch_and_may_share_a_place():
    scene = Scene(garden=[flower(care=3), flower(care=1), flower(care=1)], electricity=2)
    scene.give(0, big_track=2, big_robots=1, small_track=3, small_robots=2).care()
    scene.play("robot big r1c1 r2c1", "robot small r1c1", "robot small r1c1")
    assert scene.state.view(0)["estates"][0]["care"]["short"] == 1
    scene.play("recall small r1c1", "robot small r3c1", "care planned")
    assert (scene.me.withered, scene.me.gardeners, *scene.stock("electricity")) == ((), 3, 0)


@pytest.mark.parametrize(("track", "points"), [(3, 1), (4, 2)])
def test_small_robots_give_two_at_the_end_of_their_track(track, points):
    scene = Scene(small_track=track)
    assert care.robot_care(scene.table, scene.me, "small") == points


def test_the_suggestion_lights_the_better_greenhouse():
    garden = [flower(two_season=False), None, None, hybrid(two_season=False)]
    scene = Scene(round=2, garden=garden, greenhouses=(0, 1), electricity=3).care()
    assert scene.play("plan-suggested").me.plan.lit == (1,)
    assert scene.play("unlight 2").me.plan.lit == ()


def test_the_suggestion_keeps_flowers_alive_before_it_lights_a_greenhouse():
    scene = Scene(round=2, garden=flowers(2, care=2, two_season=False), greenhouses=(0,))
    scene.give(0, gardeners=0, big_track=2, big_robots=1, electricity=2)
    plan = suggested_plan(scene.table, scene.me)
    assert (plan.robots, plan.lit, plan.given_up) == ((("big", (0, 1)),), (), ())


def test_the_suggestion_is_always_legal_and_withers_only_when_care_is_short():
    rng, roses = Random(1), [flower(care=n % 5, two_season=n % 2 == 0) for n in range(12)]
    for _ in range(200):
        scene = Scene(round=2, garden=rng.sample([*roses, None, None], 12), greenhouses=(0, 2))
        sizes = {"gardeners": 5, "shovel": 4, "electricity": 7, "small_robots": 3, "big_robots": 4}
        scene.give(
            0, big_track=rng.randint(1, 7), **{k: rng.randrange(n) for k, n in sizes.items()}
        )
        table, me = scene.table, scene.me
        plan = suggested_plan(table, me)
        assert not care.flaw(table, me, plan, care.left_by_robots(table, me, plan))
        assert plan.gardeners <= me.gardeners
        assert bool(plan.given_up) == (care_available(table, me) < sum(care.care_costs(me)))
