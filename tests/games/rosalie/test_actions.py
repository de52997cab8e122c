import pytest

from tests.games.rosalie.scenes import Scene, contract, flower


def test_rows_are_sealed_and_can_change_until_the_last_pick():
    scene = Scene().rows().play("row hire", "row develop")
    assert scene.state.to_act() == [1]
    assert scene.state.view(1)["estates"][0]["row"] is None
    scene.play("row hire", seat=1)
    assert scene.table.boards == ({"develop": 0}, {"hire": 1})
    assert "rival's token" in scene.refuses("row automate")


def test_boards_pass_to_the_left_with_their_tokens():
    scene = Scene(seats=3).rows()
    for seat, row in enumerate(("hire", "develop", "automate")):
        scene.play(f"row {row}", seat=seat)
    for seat in range(3):
        scene.play("research 1", "end", seat=seat)
    assert scene.table.boards == ({"automate": 2}, {"hire": 0}, {"develop": 1})
    assert "token is there" in scene.refuses("row automate")


def test_research_wraps_to_the_flipped_side_and_needs_no_gardener():
    scene = Scene(gardeners=0, coins=10)
    scene.table.markers = ((9, 0), (0, 0))
    scene.turn("hire").play("research 3")
    assert (scene.table.markers[0][0], scene.me.coins, scene.me.debt) == (12, 0, 0)
    scene.refuses("research 1")


def test_a_flipped_marker_stops_on_ten_on_top():
    scene = Scene()
    scene.table.markers = ((19, 0), (20, 1))
    scene.turn("hire").play("research 3", "end").play("collect 1", "skip", "end", seat=1)
    assert scene.table.markers[0][0] == 20
    assert scene.table.order == (0, 1)


@pytest.mark.parametrize(("spaces", "coins"), [(1, 20), (2, 16), (3, 10)])
def test_research_prices(spaces, coins):
    scene = Scene().turn("hire").play(f"research {spaces}")
    assert (scene.table.markers[0][0], scene.me.coins) == (spaces, coins)


def test_research_collects_two_different_spaces_already_reached():
    scene = Scene()
    scene.table.markers = ((3, 0), (0, 0))
    scene.turn("hire")
    assert "not reached" in scene.refuses("collect 4")
    scene.play("collect 3")
    assert "just collected" in scene.refuses("collect 3")
    assert scene.play("collect 1").me.coins == 24
    scene.refuses("collect 2")


def test_a_flipped_marker_has_passed_every_space():
    scene = Scene()
    scene.table.markers = ((11, 0), (0, 0))
    assert len(scene.turn("hire").moves("collect")) == 10


def test_turn_order_changes_only_with_the_next_cycle():
    scene = Scene(seats=3).turn("hire").play("research 1", "end").play("research 1", "end", seat=1)
    assert scene.table.order == (0, 1, 2)
    scene.play("research 2", "end", seat=2)
    assert scene.table.order == (2, 1, 0)


def test_a_copy_fee_is_held_until_the_boards_pass():
    rose = flower()
    scene = Scene(round=5).give(1, coins=7).offer(rose)
    scene.table.boards = ({"cultivate": 1, "hire": 0, "present": 1}, {"develop": 1})
    scene.turn("automate")
    assert "rival's token" in scene.refuses("copy hire")
    assert "rival's token" in scene.refuses("copy develop")
    assert "own token" in scene.refuses("copy automate")
    assert "Present cannot" in scene.refuses("copy present")
    scene.play("copy cultivate", f"buy {rose.id}", "plant r1c1", "end")
    assert (scene.me.coins, scene.me.gardeners, scene[1].coins) == (6, 2, 7)
    scene.play("research 1", "end", seat=1)
    assert scene[1].coins == 15


@pytest.mark.parametrize(("round", "fee"), [(1, 4), (2, 4), (3, 6), (4, 6), (6, 8), (7, 10)])
def test_a_repeated_copy_pays_one_fee(round, fee):
    scene = Scene(round=round, coins=40)
    scene.table.boards = ({"hire": 1}, {})
    scene.turn("develop").play("copy hire", "repeat hire")
    assert (scene.me.coins, scene.me.hired) == (40 - fee - 5 - 9, 2)


def test_a_recruit_waits_for_the_next_cycle():
    scene = Scene(gardeners=1).turn("hire").play("act hire")
    assert "no Gardener" in scene.refuses("repeat hire")
    scene.play("end").play("research 1", "end", seat=1)
    assert scene.me.gardeners == 1


def test_a_recruit_of_the_last_cycle_can_care():
    scene = Scene(gardeners=1, garden=[flower(care=3)])
    scene.table.cycle = 3
    scene.turn("hire").play("act hire", "end").play("research 1", "end", seat=1)
    assert scene.play("care suggested").me.withered == ()


def test_a_short_payment_is_borrowed_up_to_the_limit():
    scene = Scene(coins=1).turn("hire")
    assert "Borrow 10 Coins for 1 Debt. Pay 5 Coins." in scene.offered("act hire").detail
    assert (scene.play("act hire").me.coins, scene.me.debt) == (6, 1)
    assert "borrow any more" in Scene(coins=1, debt=30).turn("hire").refuses("act hire")


def test_rows_one_to_six_cannot_be_passed():
    scene = Scene(gardeners=0, coins=0, debt=30).turn("hire")
    assert [move.id for move in scene.state.legal_moves(0)] == ["research 1"]


@pytest.mark.parametrize(
    ("row", "holdings", "reason"),
    [
        ("hire", {"hired": 4}, "Job Fair is empty"),
        ("automate", {"small_track": 4, "big_track": 7}, "finished"),
        ("construct", {"features": ["windmill", "windmill"]}, "no empty site"),
        ("contract", {"contracts": [[contract(), contract(), contract()]]}, "slot is full"),
        ("develop", {"columns": 4, "greenhouses": (0, 1, 2, 3)}, "neither"),
    ],
)
def test_an_action_with_nothing_to_give_is_refused(row, holdings, reason):
    assert reason in Scene(**holdings).turn(row).refuses(f"act {row}")


def test_automation_unlocks_robots_on_their_spaces():
    scene = Scene().turn("automate").play("act automate", "automate big")
    scene.play("repeat automate", "automate big")
    assert (scene.me.big_track, scene.me.big_robots, scene.me.coins) == (2, 1, 4)


def test_the_only_open_track_advances_by_itself():
    scene = Scene(big_track=7).turn("automate").play("act automate")
    assert (scene.me.small_track, scene.me.small_robots) == (1, 1)


def test_a_garden_board_adds_three_plots_three_sites_and_room_for_a_greenhouse():
    scene = Scene(greenhouses=(0,)).turn("develop").play("act develop")
    assert (len(scene.me.garden), len(scene.me.features)) == (6, 5)
    assert "has one" in scene.play("repeat develop").refuses("greenhouse 1")
    assert (scene.play("greenhouse 2").me.greenhouses, scene.me.coins) == ((0, 1), 2)


def test_there_are_only_twelve_greenhouses():
    scene = Scene(seats=4, columns=4)
    for seat in (1, 2, 3):
        scene.give(seat, columns=4, greenhouses=(0, 1, 2, 3))
    scene.turn("develop").refuses("act develop")


def test_a_contract_is_taken_into_the_top_slot_and_replaced():
    scene = Scene().turn("contract")
    first, taken, *rest = scene.table.display
    scene.play("act contract", f"sign {taken.id}")
    assert scene.me.contracts[0] == (taken,)
    assert scene.table.display[1:] == (first, *rest)


def test_the_watermills_pay_a_bonus_a_skill_and_the_characters_income():
    scene = (
        Scene(columns=2, coins=40).turn("construct").play("act construct", "build watermill nc2")
    )
    assert scene.stock("shovel") == (1,)
    scene.play("repeat construct", "build watermill s1c1", "skill perfumer")
    scene = Scene(features=["watermill"] * 2, columns=2, character="nana").turn("construct")
    scene.play("act construct")
    assert "build watermill s1c1" not in scene.moves("build")
    assert [a.id for a in scene.play("build watermill nc2").me.abilities] == ["nana-watermill"]


def test_only_ten_features_can_be_built():
    features = ["statue", "arch", "fountain", "gazebo"] + ["windmill", "watermill"] * 3
    assert "built all" in Scene(features=features).turn("construct").refuses("act construct")
