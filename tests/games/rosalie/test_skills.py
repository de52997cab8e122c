import pytest

from tests.games.rosalie.scenes import Scene, ability_vp, contract, flower, flowers


def earning(**mine):
    scene = Scene(features=["watermill"], **mine).turn("construct")
    return scene.play("act construct", "build watermill s2c1")


@pytest.mark.parametrize(("answer", "space"), [("accept head-start", 4), ("skip", 0)])
def test_head_start_may_be_waived(answer, space):
    assert earning().play("skill head-start", answer).table.markers[0][0] == space


@pytest.mark.parametrize(("debt", "after"), [(2, 1), (0, 0)])
def test_windfall(debt, after):
    me = earning(debt=debt).play("skill windfall").me
    assert (me.debt, me.coins) == (after, 12)


def test_perfumer_may_be_the_same_fragrance_twice():
    garden = [flower(fragrance=n) for n in (1, 1, 2, 2, 3, 3)]
    assert Scene(garden=garden, abilities=["perfumer"]).points()["fragrances"] == 10


def test_green_fingers():
    scene = Scene(garden=flowers(3, care=1), abilities=["green-fingers"]).contracts()
    assert (scene.me.withered, scene.me.gardeners) == ((), 3)


def test_engineer():
    assert ability_vp("engineer", big_robots=3, small_robots=2) == 6


def test_bouquet():
    garden = [flower(fragrance=n) for n in (1, 2, 3, 4)]
    assert (ability_vp("bouquet", garden=garden[1:]), ability_vp("bouquet", garden=garden)) == (
        0,
        4,
    )


@pytest.mark.parametrize(("kinds", "vp"), [(2, 0), (3, 2), (4, 5), (5, 9)])
def test_collector(kinds, vp):
    assert ability_vp("collector", garden=[flower(care=n % kinds) for n in range(6)]) == vp


@pytest.mark.parametrize(("owed", "after"), [((1, 2), (1, 1)), ((1, 0), (0, 3)), ((0, 0), (0, 0))])
def test_bookkeeper_splits_a_debt_if_there_is_no_interest(owed, after):
    scene = Scene(abilities=["bookkeeper"], debt=owed[0], interest=owed[1]).turn("hire")
    me = scene.play("use bookkeeper").me
    assert ((me.debt, me.interest), me.coins) == (after, 23)
    assert "already used" in scene.refuses("use bookkeeper")


def test_cuttings():
    scene = Scene(abilities=["cuttings"]).turn("hire").play("use cuttings")
    scene.refuses("take blue")
    assert scene.play("take pink").stock("pink") == (1,)


def test_nobody_takes_a_skill_twice():
    assert "already" in earning(abilities=["engineer"]).refuses("skill engineer")


def test_the_milestone_needs_both_halves_and_pays_once():
    scene = Scene(garden=flowers(2, flag="england"), hired=1).turn("hire").play("act hire")
    assert scene.play("skill engineer", "repeat hire").asked() == "close"
    scene = Scene(garden=flowers(1, flag="england"), hired=1).turn("hire").play("act hire")
    assert scene.asked() == "close"


def test_a_grown_seedling_can_reach_the_milestone():
    english = flowers(3, flag="england")
    scene = Scene(garden=[english[0], flower()], seedlings=[english[1:2]], hired=2).income()
    assert scene.asked() == "skill"


def race(holders=(1, 2)):
    """Seats 0 and 3 are each a completion away from a skill."""
    scene, order = Scene(seats=4), contract()
    for seat in holders:
        scene.give(seat, abilities=["engineer"])
    for seat in (0, 3):
        scene.give(seat, contracts=[[order]], red=2, award=1)
    scene.care()
    for seat in (0, 3):
        scene.play("care planned", seat=seat)
    return scene.play(f"complete {order.id}", seat=3), f"complete {order.id}"


def test_the_last_copy_goes_to_the_earlier_seat_whoever_asks_first():
    scene, complete = race()
    assert 3 not in scene.play("skill engineer", seat=3).state.to_act()
    scene.play(complete, "skill engineer")
    assert "All three" in scene.refuses("skill engineer", seat=3)
    assert scene.asked(3) == "skill"


def test_a_claim_goes_through_once_the_earlier_seat_has_left_the_tile():
    scene, _ = race()
    scene.play("skill engineer", seat=3).play("done")
    assert [ability.id for ability in scene[3].abilities] == ["engineer"]


def test_nobody_waits_while_there_are_copies_enough():
    scene, _ = race(holders=[1])
    assert scene.play("skill engineer", seat=3)[3].abilities


def test_markers_landing_in_one_stretch_stack_by_turn_order():
    scene, complete = race()
    scene.play("skill head-start", "accept head-start", seat=3)
    scene.play(complete, "skill head-start", "accept head-start")
    scene.play("care planned", seat=1).play("care planned", seat=2)
    assert scene.table.order == (3, 0, 1, 2)
