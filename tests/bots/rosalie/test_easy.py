from random import Random

from bots.rosalie.easy import choose
from tests.games.rosalie.scenes import Scene, contract, flower, flowers, hybrid


def played(scene, decisions):
    for _ in range(decisions):
        scene.play(choose(scene.state, 0, Random(0)))
    return scene


def test_it_swaps_for_the_parents_of_a_hybrid_and_plants_it():
    scene = played(Scene(red=3, wand=1).turn("cultivate"), 4)
    assert [flower.hybrid for flower in scene.me.flowers] == [True]


def test_it_keeps_the_gardeners_that_its_flowers_need():
    scene = played(Scene(garden=flowers(2, care=4), red=1, white=1, wand=1).turn("cultivate"), 1)
    assert scene.me.gardeners == 3


def test_it_harvests_to_make_a_sale_and_takes_coins_while_in_debt():
    scene = played(Scene(purple=2, wand=1, garden=[hybrid()], debt=3).show(), 2)
    assert (scene.me.coins, *scene.stock("purple")) == (40, 0)


def test_it_sells_for_points_once_it_has_coins_to_spare():
    assert played(Scene(purple=3, coins=60).show(), 1).me.vp == 10


def test_it_harvests_to_complete_a_contract():
    scene = Scene(contracts=[[contract()]], garden=[flower()], graft=1).contracts()
    assert played(scene, 2).me.award == 1


def test_it_repays_debt_but_keeps_a_reserve():
    me = played(Scene(round=2, coins=36, debt=5).income(), 4).me
    assert (me.debt, me.coins) == (3, 16)
