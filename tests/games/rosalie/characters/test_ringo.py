from tests.games.rosalie.scenes import Scene, ability_vp, contract


def completing(times, *abilities):
    order = contract()
    scene = Scene(abilities=abilities, contracts=[[order]], red=6).contracts()
    return scene.play(*[f"complete {order.id}"] * times)


def signing(*abilities):
    scene = Scene(abilities=abilities)
    scene.table.boards = ({"contract": 1}, {})
    return scene.turn("hire").play("copy contract", f"sign {scene.table.display[0].id}")


def test_commission():
    assert [completing(times, "ringo-commission").me.coins for times in (2, 3)] == [22, 29]


def test_deposit():
    assert signing("ringo-deposit").me.coins == 20 - 4 + 3


def test_land_deal_follows_a_copied_action_too():
    scene = signing("ringo-land-deal").play("follow-up ringo-land-deal", "garden-board")
    assert (scene.me.columns, scene.me.coins, scene.moves("follow-up")) == (2, 20 - 4 - 3, [])


def test_good_credit_repays_a_debt_for_every_third_use_of_its_own_tile():
    orders = [contract() for _ in range(3)]
    scene = Scene(abilities=["ringo-good-credit", "ringo-regulars"], award=5, debt=2, red=8)
    scene.give(0, contracts=[orders]).contracts()
    scene.play(*[f"complete {orders[n].id}" for n in (0, 0, 1)])
    assert (scene.me.counter, scene.me.debt) == (2, 2)
    scene.play(f"complete {orders[2].id}")
    assert (scene.me.counter, scene.me.debt, *scene.stock("graft")) == (0, 1, 3)


def test_regulars():
    assert completing(3, "ringo-regulars").stock("graft", "shovel", "wand") == (0, 1, 1)


def test_handshake_replaces_only_the_tiles_and_the_ribbon():
    order = contract(ribbons=[{"vp": 9}] * 2)
    scene = Scene(abilities=["ringo-handshake", "ringo-good-credit"], contracts=[[order]])
    me = scene.turn("hire").play("use ringo-handshake").me
    assert (me.coins, me.vp, me.award, me.contracts[1]) == (23, 0, 1, (order,))
    assert scene.stock("graft") == (1,)
    scene.refuses("use ringo-handshake")


def test_handshake_keeps_to_the_slot_limits():
    blocked, *others = [contract() for _ in range(4)]
    scene = Scene(abilities=["ringo-handshake"], contracts=[[blocked], others]).turn("hire")
    assert "full" in scene.play("use ringo-handshake").refuses(f"waive {blocked.id}")


def test_reinvestment():
    assert completing(3, "ringo-reinvestment").play("automate small").me.small_robots == 1


def test_renown_and_her_watermill():
    slots = [[contract(vp=9)], [], [], [contract(vp=4), contract(vp=6)]]
    points = Scene(abilities=["ringo-renown"], contracts=slots).points()
    assert points["contracts"] + points["abilities"] == 20
    assert ability_vp("ringo-watermill", contracts=slots) == 2
