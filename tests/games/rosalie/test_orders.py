import pytest

from tests.games.rosalie.scenes import Scene, contract, flower, flowers


def order(scene, start, end=""):
    ids = [offer.id for offer in scene.state.guide(0).orders]
    return next((id for id in ids if id.startswith(start) and id.endswith(end)), None)


def finish_cycle(scene):
    scene.play("research 1", "end").play("research 1", "end", seat=1)


def carry_out(scene, given):
    """Follow an order until it ends or waits, and give its last step."""
    while (step := scene.state.follow(0, given)).move:
        scene.play(step.move)
        if step.over:
            break
    return step


def test_the_next_row_is_chosen_from_the_board_to_come():
    scene = Scene().rows().play("row develop").play("row hire", seat=1)
    assert order(scene, "row", "hire") is None
    given = order(scene, "row", "develop")
    assert not carry_out(scene, given).over
    finish_cycle(scene)
    assert carry_out(scene, given).over
    assert scene.me.row == "develop"


def test_no_row_is_chosen_for_the_next_round():
    scene = Scene()
    scene.table.cycle = 3
    assert order(scene.turn("hire"), "row") is None


def test_an_order_to_present_lapses_with_the_tiles():
    scene = Scene(purple=3).turn("hire")
    given = order(scene, "row", "present")
    scene.play("swap purple purple for blue")
    assert "no longer Present" in carry_out(scene, given).notice


def test_care_follows_the_suggestion():
    scene = Scene(garden=flowers(1, care=3))
    scene.table.cycle = 3
    given = order(scene.turn("hire"), "care")
    assert not carry_out(scene, given).over
    finish_cycle(scene)
    assert carry_out(scene, given).over
    assert (scene.me.gardeners, *scene.stock("red")) == (2, 1)


def test_care_is_left_to_the_player_if_a_flower_would_wither():
    scene = Scene(garden=flowers(1, care=3), gardeners=0).care()
    assert "wither" in carry_out(scene, "care 1").notice
    assert scene.asked() == "care"


def test_contracts_are_completed_as_far_as_the_tiles_go():
    wanted = contract(tiles=["red", "any"])
    scene = Scene(contracts=[[wanted]], red=2, pink=2, blue=1).care()
    given = order(scene, "contracts", "all")
    assert not carry_out(scene, given).over
    step = carry_out(scene.play("care planned"), given)
    assert (step.over, step.notice, scene.asked()) == (True, "", None)
    assert (scene.me.contracts[2], *scene.stock("red", "pink", "blue")) == ((wanted,), 0, 0, 1)


def test_contracts_can_be_declined_in_advance():
    scene = Scene(contracts=[[contract()]], red=2).care()
    given = order(scene, "contracts", "none")
    assert carry_out(scene.play("care planned"), given).move.id == "done"
    assert scene.stock("red") == (2,)


def test_contracts_stop_with_a_notice_at_a_reward_to_choose():
    wanted = contract(ribbons=[{"resource": 1}] * 3)
    scene = Scene(contracts=[[wanted]], red=4).contracts()
    assert "reward to choose" in carry_out(scene, "contracts 1 all").notice


def test_a_pass_given_in_advance():
    scene = Scene(purple=3).care()
    given = order(scene, "pass")
    assert not carry_out(scene, given).over
    scene.play("care planned").play("care planned", seat=1)
    assert carry_out(scene, given).move.id == "pass"


def test_a_pass_lapses_when_present_moves_a_buyer():
    scene = Scene(purple=3).turn("present")
    given = order(scene, "pass")
    assert "moved" in carry_out(scene.play("present 1", "nudge blue up"), given).notice


def test_income_plants_collects_and_keeps_the_best_tiles():
    scene = Scene(seedlings=[flowers(2)], debt=3, red=3, blue=2).income()
    step = carry_out(scene, "income 1")
    assert (step.over, step.notice, scene.asked()) == (True, "", None)
    assert (len(scene.me.flowers), scene.me.coins, *scene.stock("red", "blue")) == (2, 24, 0, 2)


@pytest.mark.parametrize("planted", [2, 3, 12])
def test_income_stops_before_a_seedling_withers(planted):
    scene = Scene(seedlings=[flowers(2)], garden=flowers(planted)).income()
    assert "wither" in carry_out(scene, "income 1").notice
    assert scene.me.withered == ()


def test_income_stops_at_a_reward_to_choose():
    scene = Scene(seedlings=[[flower(bonus={"resource": 1})]]).income()
    assert "reward to choose" in carry_out(scene, "income 1").notice


@pytest.mark.parametrize(
    "given", ["row 1 1 hire", "care 1", "contracts 1 all", "pass 1 0", "income 1", "", "row 2 x"]
)
def test_no_order_carries_into_a_later_round(given):
    for scene in (Scene(round=2).rows(), Scene(round=2).care(), Scene(round=2).income()):
        step = scene.state.follow(0, given)
        assert (step.move, step.over) == (None, True)
