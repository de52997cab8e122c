import pytest

from tests.games.rosalie.scenes import BOX, Scene, income_of


@pytest.mark.parametrize(
    ("charm", "coins", "resources", "vp"),
    [(-2, 4, (1, 1, 0), 11), (-1, 2, (0, 0, 0), 10), (4, 4, (0, 0, 1), 21)],
)
def test_her_income_follows_her_charm(charm, coins, resources, vp):
    cards = ("sakura-reputation", "sakura-talk-of-the-town", "sakura-watermill")
    scene, chart_only = income_of(*cards, charm=charm, vp=10), income_of(charm=charm)
    assert scene.me.coins - chart_only.me.coins == coins
    assert (scene.stock("electricity", "graft", "wand"), scene.me.vp) == (resources, vp)


def test_her_watermills_loss_comes_before_other_abilities_gains():
    assert income_of("sakura-talk-of-the-town", "sakura-watermill", charm=-2).me.vp == 3


def test_debut_and_admirers_who_give_nothing_for_overflow():
    scene = Scene(cards=["sakura-debut"] * 4, abilities=["sakura-admirers"], charm=5)
    scene.turn("construct").play("act construct", "build arch s1c1")
    scene.play("take graft", "take electricity")
    assert (scene.me.charm, scene.me.coins, scene.asked()) == (7, 13, "close")


def test_novelty():
    scene = Scene(abilities=["sakura-novelty"]).turn("automate")
    assert scene.play("act automate", "automate big").me.charm == 1


@pytest.mark.parametrize(("answer", "charm"), [("accept sakura-novelty", -1), ("skip", -2)])
def test_novelty_may_be_declined_at_low_charm(answer, charm):
    scene = Scene(abilities=["sakura-novelty"], charm=-2).turn("automate")
    assert scene.play("act automate", "automate big", answer).me.charm == charm


@pytest.mark.parametrize(("answer", "charm"), [("accept sakura-debut", 0), ("skip", -3)])
def test_debut_may_be_declined_at_low_charm(answer, charm):
    scene = Scene(cards=["sakura-debut"] * 4, charm=-3).turn("construct")
    assert scene.play("act construct", "build arch s1c1", answer).me.charm == charm


@pytest.mark.parametrize(("used", "asked"), [((), "option"), (("sakura-favour",), "close")])
def test_novelty_asks_only_while_low_charm_is_in_reach(used, asked):
    scene = Scene(abilities=["sakura-novelty", "sakura-favour"], charm=-1, used=used)
    assert scene.turn("automate").play("act automate", "automate big").asked() == asked


@pytest.mark.parametrize(("charm", "vp"), [(-2, 3 - 1), (3, 7 + 4)])
def test_a_watermills_charm_comes_before_each_income_that_it_helps(monkeypatch, charm, vp):
    monkeypatch.setitem(BOX.values.mills.first_watermill, "sakura", {"charm": 1})
    mine = {"character": "sakura", "features": ["watermill"], "charm": charm, "vp": 10}
    assert income_of("sakura-talk-of-the-town", "sakura-watermill", **mine).me.vp == 10 + vp


@pytest.mark.parametrize(("charm", "after"), [(0, (-1, 18)), (-3, (-3, 17))])
def test_favour_is_paid_in_coins_at_the_bottom_of_the_track(charm, after):
    scene = Scene(abilities=["sakura-favour"], charm=charm).turn("hire")
    me = scene.play("use sakura-favour", "garden-board").me
    assert ((me.charm, me.coins), me.columns) == (after, 2)
    scene.refuses("use sakura-favour")


def test_persuasion():
    scene = Scene(abilities=["sakura-persuasion"]).turn("hire")
    me = scene.play("use sakura-persuasion", "automate small").me
    assert (me.charm, me.small_robots, me.gardeners, me.coins) == (-1, 1, 3, 20)
    scene.refuses("use sakura-persuasion")


def test_garden_party():
    scene = Scene(abilities=["sakura-garden-party"]).turn("hire").play("use sakura-garden-party")
    assert scene.me.charm == 1
    scene.refuses("use sakura-garden-party")
