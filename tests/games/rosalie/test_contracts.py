from tests.games.rosalie.scenes import Scene, contract, flower

RIBBONS = [{"coins": 1}, {"shovel": 1}, {"vp": 1}]


def full_slot():
    return [contract(tiles=["blue"]) for _ in range(3)]


def test_a_contract_can_run_down_all_its_slots_in_one_round():
    order = contract(ribbons=RIBBONS, vp=5)
    scene = Scene(contracts=[[order]], red=6).contracts().play(*[f"complete {order.id}"] * 3)
    me = scene.me
    assert (me.coins, me.vp, me.award, me.contracts[3]) == (21, 1, 1, (order,))
    assert scene.stock("red", "shovel") == (0, 1)
    assert scene.points()["contracts"] == 6


def test_without_a_third_ribbon_it_skips_the_third_slot():
    order = contract(ribbons=RIBBONS[:2])
    scene = Scene(contracts=[[order], [], full_slot()], red=6).contracts()
    scene.play(*[f"complete {order.id}"] * 2)
    assert (*scene.stock("red"), scene.me.contracts[3]) == (2, (order,))
    scene.refuses(f"complete {order.id}")


def test_a_full_slot_blocks_the_one_above():
    order = contract()
    scene = Scene(contracts=[[order], full_slot()], red=6, blue=1).contracts()
    assert "slot below it is full" in scene.refuses(f"complete {order.id}")


def test_each_wild_icon_takes_any_colour():
    order = contract(tiles=["red", "any", "any"])
    scene = Scene(contracts=[[order]], red=1, blue=1, pink=2).contracts()
    scene.play(f"complete {order.id}")
    assert scene.moves("pay") == ["pay pink", "pay blue"]
    assert scene.moves("swap") == []
    scene.play("pay blue")
    assert (*scene.stock("red", "blue", "pink"), scene.me.coins) == (0, 0, 1, 21)


def test_a_graft_from_one_ribbon_can_pay_for_the_next():
    rose, order = flower(), contract(tiles=["red"], ribbons=[{"graft": 1}, {"coins": 5}])
    scene = Scene(contracts=[[order]], garden=[rose]).contracts()
    scene.play(f"complete {order.id}", f"harvest {rose.id}", f"complete {order.id}")
    assert scene.me.coins == 25


def test_nobody_is_asked_about_contracts_out_of_reach():
    assert Scene(contracts=[[contract()]], red=1, pink=1).contracts().asked() is None
    assert Scene(contracts=[[contract()]], red=1, pink=2).contracts().asked() == "contracts"


def test_an_award_space_may_bring_a_skill():
    order = contract()
    scene = Scene(contracts=[[order]], red=2, award=1).contracts().play(f"complete {order.id}")
    assert len(scene.moves("skill")) == 9


def test_awards_beyond_the_track_are_worth_three():
    order = contract()
    me = Scene(contracts=[[order]], red=2, award=7).contracts().play(f"complete {order.id}").me
    assert (me.award, me.vp) == (7, 3)
