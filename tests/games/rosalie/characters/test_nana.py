import pytest

from tests.games.rosalie.scenes import Scene, flower, flowers, income_of

HIRE = "use nana-open-door"


def test_open_door_hires_once_a_round_for_the_next_cycle():
    scene = Scene(abilities=["nana-open-door"]).turn("develop").play(HIRE)
    assert (scene.me.hired, scene.me.gardeners, scene.me.coins) == (1, 3, 20)
    scene.refuses(HIRE)
    Scene(abilities=["nana-open-door"], hired=4).turn("develop").refuses(HIRE)


def test_a_card_works_once_its_feature_is_built_even_on_a_normal_site():
    scene = Scene(cards=["nana-recruiter"] * 4, garden=flowers(6, vp=3)).turn("hire")
    assert scene.play("act hire").me.coins == 15
    scene = Scene(cards=["nana-recruiter"] * 4, garden=flowers(6, vp=3), abilities=[HIRE[4:]])
    scene.turn("construct").play("act construct", "build statue nc2", HIRE)
    assert (scene.me.coins, scene.points()["features"]) == (20 - 8 + 6, 0)


@pytest.mark.parametrize(("hired", "wage"), list(enumerate((0, 0, 1, 3, 6))))
def test_bed_and_board(hired, wage):
    assert income_of("nana-bed-and-board", hired=hired).me.coins == 24 - wage


def test_training_guided_walks_and_her_watermill():
    cards = ["nana-bed-and-board", "nana-training", "nana-guided-walks", "nana-watermill"]
    scene = Scene(abilities=cards, hired=4, gardeners=2, garden=flowers(2, care=5)).care()
    scene.play("add gardener", "add gardener", "care planned")
    assert (scene.me.withered, scene.me.coins) == ((), 26)
    scene.play("care planned", seat=1).play("income coins")
    assert (scene.me.coins, scene.me.vp) == (26 + 4 - 6, 4)


def test_errand_takes_a_gardener():
    scene = Scene(abilities=["nana-errand"]).turn("hire")
    scene.play("use nana-errand", "take graft graft graft")
    assert (scene.me.gardeners, *scene.stock("graft")) == (2, 3)
    Scene(abilities=["nana-errand"], gardeners=0).turn("hire").refuses("use nana-errand")


def test_welcome_gift_is_placed_by_its_tier_or_declined():
    seedling = flower(tier=(2, 0))
    scene = Scene(abilities=["nana-welcome-gift"]).offer(seedling).turn("hire").play("act hire")
    assert "Only a Basic" in scene.refuses(f"gift {scene.table.market[2][0].id}")
    scene.play(f"gift {seedling.id}", "repeat hire", "skip")
    assert (scene.me.seedlings, scene.me.coins) == (((), (seedling,)), 6)
    assert len(scene.table.market[0]) == 4


@pytest.mark.parametrize(("total", "vp"), [(9, 0), (10, 18), (20, 30), (30, 48)])
def test_labour_of_love(total, vp):
    scene = Scene(
        abilities=["nana-labour-of-love"], garden=[flower(care=total - 1), flower(care=1)]
    )
    assert scene.points()["abilities"] == vp
