import pytest

from games.rosalie.rules import care
from tests.games.rosalie.scenes import Scene, ability_vp, flower, flowers

OTHERS = ["kodemari-grand-tour"] * 3


def building_statue(card, **mine):
    scene = Scene(cards=[card, *OTHERS], columns=4, **mine).turn("construct")
    return scene.play("act construct", "build statue s2c4")


def test_master_builder_repeats_without_a_gardener_or_the_fee():
    scene = Scene(abilities=["kodemari-master-builder"], gardeners=1).turn("construct")
    scene.play("act construct", "build windmill s1c1", "repeat construct", "build windmill s2c1")
    assert (scene.me.coins, scene.me.gardeners) == (4, 0)


def test_rebate_pays_for_its_own_building():
    assert building_statue("kodemari-rebate").me.coins == 14


def test_offcuts():
    assert building_statue("kodemari-offcuts").moves("take") == ["take graft", "take electricity"]


@pytest.mark.parametrize(("built", "coins"), [(2, 0), (3, 12), (4, 12)])
def test_own_quarry_covers_the_fifth_feature_but_not_its_own(built, coins):
    features = ["windmill", "windmill", "windmill", "watermill"][:built]
    scene = Scene(cards=["kodemari-own-quarry", *OTHERS], features=features, columns=4)
    scene.turn("construct").play("act construct", "build statue s2c4", "repeat construct")
    assert scene.me.coins == coins


def test_own_quarry_leaves_the_copy_fee():
    scene = Scene(abilities=["kodemari-own-quarry"], features=["windmill", "watermill"] * 2)
    scene.table.boards = ({"construct": 1}, {})
    assert scene.turn("hire").play("copy construct").me.coins == 16


@pytest.mark.parametrize(
    ("features", "debt"),
    [
        (["windmill", "windmill"], 5),
        (["windmill", "watermill"], 4),
        (["windmill", "watermill", "arch", "fountain", "gazebo"], 1),
    ],
)
def test_heritage_grant_pays_each_threshold_once(features, debt):
    scene = building_statue("kodemari-heritage-grant", features=features, debt=5)
    assert scene.play("repeat construct", "build windmill s1c4").me.debt == debt


def test_landscaper_follows_the_action_once_and_ends_it():
    scene = building_statue("kodemari-landscaper", graft=2)
    scene.play("follow-up kodemari-landscaper", "greenhouse 1")
    assert (scene.me.greenhouses, *scene.stock("graft")) == ((0,), 1)
    assert scene.moves("follow-up") == scene.moves("repeat") == []


def test_grand_tour_and_her_watermill():
    features = ["statue", "arch", "fountain", "gazebo", "windmill"] + ["watermill"] * 3
    assert ability_vp("kodemari-grand-tour", features=features) == 6
    assert ability_vp("kodemari-watermill", features=features) == 4


def test_shelter_works_from_a_normal_site():
    scene = Scene(cards=["kodemari-shelter", *OTHERS], abilities=["kodemari-shelter"])
    scene.give(0, garden=[*flowers(3, care=3), flower(care=1)], features=[None, None, "statue"])
    assert care.care_costs(scene.me) == [1, 3, 3, 0, 0, 0]
