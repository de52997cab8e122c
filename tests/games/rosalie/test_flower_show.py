from tests.games.rosalie.scenes import Scene, hybrid


def test_sellers_take_turns_until_all_have_passed():
    scene = Scene(purple=6).give(1, purple=3).show().play("sell purple vp")
    assert scene.state.to_act() == [1]
    scene.play("pass", seat=1).play("sell purple vp")
    assert (scene.me.vp, *scene.stock("purple"), scene.me.gardeners) == (18, 0, 3)
    assert (scene[1].stock["purple"], scene.asked(1)) == (3, "income")


def test_coins_move_the_chip_by_their_own_arrow():
    scene = Scene(purple=1, orange=1, blue=1).show()
    assert "3 purple tiles" in scene.refuses("sell purple vp")
    scene.play("sell mixed coins")
    assert (scene.me.coins, scene.me.vp, scene.table.chips["mixed"]) == (40, 0, (1, 2))


def test_an_arrow_off_the_chart_turns_downhill_and_stops_in_the_corner():
    scene = Scene(blue=9)
    scene.table.chips["blue"] = (1, 0)
    assert scene.show().play("sell blue vp").table.chips["blue"] == (0, 0)
    assert scene.play("sell blue coins").table.chips["blue"] == (0, 0)


def test_a_seat_passes_unasked_only_if_no_harvest_or_swap_makes_a_sale():
    assert Scene(purple=2, garden=[hybrid()]).show().asked() == "income"
    scene = Scene(purple=2, garden=[hybrid()], wand=1).show()
    assert "after a harvest" in scene.offered("pass").confirm


def test_present_with_two_steps_sells_once():
    scene = Scene(purple=6).turn("present")
    assert "no Research" in scene.refuses("research 1")
    assert "Present row" in scene.refuses("copy hire")
    scene.refuses("end")
    scene.play("present 2", "nudge purple up")
    scene.refuses("nudge purple up")
    scene.play("nudge blue left", "sell purple vp")
    assert (scene.me.gardeners, scene.me.vp, *scene.stock("purple")) == (0, 12, 3)
    assert (scene.table.chips["purple"], scene.table.chips["blue"]) == ((3, 1), (2, 1))
    scene.refuses("sell purple vp")


def test_two_gardeners_present_with_one_step():
    scene = Scene(purple=3, gardeners=2).turn("present")
    assert "3 Gardeners" in scene.refuses("present 2")
    scene.play("present 1")
    scene.refuses("swap purple purple for blue")
    assert (scene.play("nudge blue down").asked(), scene.me.gardeners) == ("sale", 0)


def test_present_with_nothing_to_sell_is_warned_of_and_lapses():
    assert "nothing to sell" in Scene().rows().offered("row present").confirm
    assert not Scene(purple=3).rows().offered("row present").confirm
    scene = Scene().turn("present")
    assert "3 Hybrid tiles" in scene.refuses("present 1")
    assert (scene.play("end").me.gardeners, scene.state.to_act()) == (3, [1])
