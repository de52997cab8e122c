import pytest

from games.rosalie.rules.reach import within_reach
from tests.games.rosalie.scenes import Scene, flower, flowers, hybrid


def test_supplies_may_be_the_same_lot_twice():
    lot = "take electricity electricity"
    scene = Scene().turn("hire").play("supplies", lot, lot)
    assert (*scene.stock("electricity"), scene.me.coins, scene.me.gardeners) == (4, 13, 2)
    assert scene.asked() == "action"


def test_moving_flowers_costs_the_round_number_and_keeps_their_grafts():
    a, b = flower(charm=1, bonus={"coins": 3}), flower()
    scene = Scene(round=6, garden=[a, b], harvested=(a,), graft=1).turn("hire")
    scene.play("rearrange flowers", "move-flower r1c1 r2c1")
    assert (scene.me.garden, scene.me.coins, scene.me.charm) == ((b, a, None), 14, 0)
    scene.play("rearrange flowers", "move-flower r2c1 r3c1")
    assert scene.me.garden == (b, None, a)
    assert scene.moves("harvest") == [f"harvest {b.id}"]


def test_moving_a_feature_does_not_build_it_again():
    scene = Scene(round=3, features=["watermill"], columns=2, abilities=["kodemari-rebate"])
    scene.turn("hire").play("rearrange features", "move-feature s1c1 s2c2")
    assert (scene.me.features[4], scene.me.coins, *scene.stock("shovel")) == ("watermill", 17, 0)


def test_each_graft_hastens_a_seedling_by_one_slot():
    seedling = flower(charm=1)
    scene = Scene(seedlings=[[], [seedling]], graft=2).turn("hire").play(f"hasten {seedling.id}")
    assert (scene.me.seedlings, scene.me.charm) == (((seedling,), ()), 0)
    scene.play(f"hasten {seedling.id}", "plant r2c1")
    assert (scene.me.garden[1], scene.me.charm, *scene.stock("graft")) == (seedling, 1, 0)


def test_a_seedling_cannot_be_hastened_into_a_full_garden():
    seedling = flower()
    scene = Scene(seedlings=[[seedling]], garden=flowers(3), graft=1).turn("hire")
    assert "a plot" in scene.refuses(f"hasten {seedling.id}")


@pytest.mark.parametrize("move", ["supplies", "rearrange flowers", "use bookkeeper"])
def test_turn_actions_belong_to_ones_own_turn(move):
    mine = {"garden": flowers(1), "abilities": ["bookkeeper"]}
    for scene in (Scene(**mine).rows(), Scene(**mine).care(), Scene(**mine).income()):
        assert "your turn" in scene.refuses(move)
    assert Scene(**mine).turn("hire").offered(move).tray


def test_tiles_swap_two_for_one_within_their_kind():
    scene = Scene(red=1, pink=1, blue=2).rows()
    assert "two Basic tiles" in scene.refuses("swap red pink for purple")
    scene.play("swap red pink for white", "swap blue blue for purple")
    assert scene.stock("red", "pink", "white", "blue", "purple") == (0, 0, 1, 0, 1)


def test_three_resources_trade_for_one():
    scene = Scene(shovel=2, graft=1).income().play("trade shovel shovel graft for wand")
    assert scene.stock("shovel", "graft", "wand") == (0, 0, 1)


def test_a_flower_is_harvested_once_a_round_in_any_season():
    rose, bred = flower(two_season=False, care=4), hybrid()
    scene = Scene(round=2, garden=[rose, bred], graft=2).rows()
    scene.refuses(f"harvest {bred.id}")
    scene.give(0, wand=1).play(f"harvest {rose.id}", f"harvest {bred.id}")
    assert scene.stock("red", "purple", "graft", "wand") == (1, 1, 1, 0)
    assert "once a round" in scene.refuses(f"harvest {rose.id}")


def test_borrowing_and_repaying_loses_two_coins():
    me = Scene(coins=2, debt=5).rows().play("borrow", "repay debt").me
    assert (me.coins, me.debt) == (0, 5)


def test_interest_costs_three_coins_and_debt_is_never_split_to_pay_it():
    scene = Scene(debt=1, interest=1).rows().play("repay interest")
    assert (scene.me.coins, scene.me.interest) == (17, 0)
    scene.refuses("repay interest")


def test_nobody_may_borrow_beyond_thirty_debt():
    assert "30 Debt" in Scene(debt=29).rows().play("borrow").refuses("borrow")


@pytest.mark.parametrize(
    ("holdings", "reachable"),
    [
        ({"purple": 3}, True),
        ({"purple": 2, "blue": 1}, False),
        ({"purple": 2, "blue": 1, "orange": 1}, True),
        ({"purple": 2, "red": 6}, False),
        ({"purple": 2, "garden": [hybrid()]}, False),
        ({"purple": 2, "garden": [hybrid()], "wand": 1}, True),
        ({"purple": 2, "garden": [hybrid()], "shovel": 2, "graft": 1}, True),
        ({"purple": 2, "garden": [hybrid(colour="blue")], "wand": 2}, False),
        ({"purple": 2, "blue": 1, "garden": [hybrid(colour="blue")], "wand": 1}, True),
    ],
)
def test_what_harvests_swaps_and_trades_can_reach(holdings, reachable):
    assert within_reach(Scene(**holdings).me, (("purple", 3),)) == reachable
