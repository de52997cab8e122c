import pytest

from tests.games.rosalie.scenes import Scene, ability_vp, contract, flower, flowers


def test_a_final_total():
    worth = [1, 2, 0, 3, 4, 0, 0, 5]
    garden = [flower(vp=vp, fragrance=plot % 4 + 1) for plot, vp in enumerate(worth)]
    features = [None, None, "gazebo", "statue", None, None, "fountain"]
    scene = Scene(vp=100, garden=garden, features=features, award=7, hired=4, debt=2, interest=1)
    scene.give(0, contracts=[[contract(vp=9)], [], [], [contract(vp=12)]], withered=(flower(),))
    points = scene.give(0, coins=2, red=3, blue=2, wand=4).points()
    assert {category: vp for category, vp in points.items() if vp} == {
        "bonuses": 100,
        "features": 10 + 12,
        "contracts": 12,
        "fragrances": 10,
        "awards": 8,
        "gardeners": 5,
        "withered": -7,
        "debt": -33,
        "leftovers": 1,
    }
    assert scene.state.view(0)["estates"][0]["projected"]["total"] == 118


def test_the_first_columns_sites_touch_two_flowers_and_mills_score_nothing():
    garden = [flower(vp=vp) for vp in (1, 2, 4, 8)]
    assert Scene(garden=garden, features=["arch", "windmill"]).points()["features"] == 3


@pytest.mark.parametrize(("skills", "income", "final"), [([], 9, 10), (["perfumer"], 18, 35)])
def test_fragrance_sets(skills, income, final):
    garden = [flower(fragrance=n) for n in (1, 1, 1, 2, 2, 2, 3, 3, 4, 4)]
    mine = {"garden": garden, "seedlings": [[], [flower(fragrance=3)]]}
    assert ability_vp("bouquet", *skills, **mine) == income
    assert Scene(abilities=skills, **mine).points()["fragrances"] == final


def test_a_tie_goes_to_the_earlier_player_and_scores_may_be_negative():
    scene = Scene(round=7, debt=1).give(1, debt=1)
    scene.table.markers = ((1, 0), (2, 0))
    result = scene.administration().state.result()
    assert (result.scores, result.places) == ((-13, -13), (2, 1))
    assert result.progress == ((-13,), (-13,))


def test_seedlings_left_at_the_end_count_for_nothing():
    assert Scene(seedlings=[flowers(2, vp=5)]).points() == Scene().points()


def test_vp_are_secret_until_the_end():
    scene = Scene(round=7, vp=9)
    mine = scene.state.view(1)["estates"][0]
    assert (mine["vp"], mine["projected"]) == (None, None)
    assert scene.administration().state.view(None)["estates"][0]["vp"] == 9
