import pytest

from games.rosalie import GAME
from games.rosalie.table import Mio
from tests.games.rosalie.scenes import Scene, flowers

SELLERS = Mio((), ("mio-6", "mio-0", "mio-7", "mio-1"))
"""Cards that sell purple: two in round 6, and two in rounds 5 and 7."""


def solo(round=1, mio=None, **mine):
    scene = Scene(seats=1, round=round, **mine)
    scene.table.mio = mio or Mio(("mio-0", "mio-1", "mio-2"))
    return scene


def test_mio_advances_and_reshuffles_at_each_rounds_start():
    scene, spaces = solo(round=0), []
    for _ in range(7):
        scene.give(0, steps=()).administration()
        spaces.append(scene.table.markers[1][0])
        assert (len(scene.table.mio.deck), scene.table.mio.cards) == (12, ())
    assert spaces == [1, 2, 3, 5, 7, 9, 11]


def test_mio_starts_on_top_and_the_player_gets_no_extra_coin():
    table = GAME.new(1, 3).table
    assert (table.order, table.estates[0].coins) == ((1, 0), 50)
    assert {table.box.values.demand[tile].players for tile in table.demand} == {2}


def test_mio_takes_her_cards_row_or_else_the_highest_open_one():
    scene = solo().rows().play("row hire", "research 1", "end")
    assert scene.table.boards == ({"hire": 1}, {"hire": 0})
    scene.play("row develop")
    assert scene.table.boards[1] == {"hire": 0, "cultivate": 1}


def test_copying_mio_pays_the_supply():
    scene = solo().rows().play("row develop", "research 1", "end", "row automate")
    assert scene.play("copy hire", "end").me.coins == 20 - 4 - 5


def test_mio_stays_away_from_the_first_four_shows():
    scene = solo(4, SELLERS, purple=6).show().play("sell purple vp", "sell purple vp")
    assert (scene.me.vp, scene.table.mio.flipped) == (18, 0)


def test_mio_alternates_with_the_player_and_plays_on_after_a_pass():
    scene = solo(5, SELLERS, purple=3).show()
    assert (scene.table.chips["purple"], scene.table.mio.flipped) == ((2, 1), 2)
    assert scene.play("pass").table.chips["purple"] == (2, 0)


@pytest.mark.parametrize(("start", "end"), [((3, 1), (2, 0)), ((0, 0), (0, 0))])
def test_mio_pushes_a_chip_left_and_then_down(start, end):
    scene = solo(6, SELLERS)
    scene.table.chips["purple"] = start
    assert scene.show().table.chips["purple"] == end


@pytest.mark.parametrize(("space", "vp"), [(0, 7), (5, 18)])
def test_turn_order_settles_a_tie_with_mio(space, vp):
    scene = solo(2, garden=flowers(2), vp=10)
    scene.table.markers = ((space, 0), (2, 0))
    assert scene.administration().me.vp == vp


def test_ranks():
    titles = [GAME.solo_title(score).split()[0] for score in (-5, 199, 200, 249, 250, 299, 300)]
    assert titles == ["Novice"] * 2 + ["Experienced"] * 2 + ["Senior"] * 2 + ["Master"]
