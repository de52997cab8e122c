import pytest

from games.rosalie.table import Plan
from tests.games.rosalie.scenes import Scene, flower, flowers, income_of


def test_seedlings_grow_by_one_slot():
    first, second = flower(charm=1), flower()
    scene = Scene(seedlings=[[first], [second]]).income().play(f"grow {first.id} r2c1")
    assert (scene.me.garden[1], scene.me.charm) == (first, 1)
    assert scene.me.seedlings == ((second,), ())


def test_a_seedling_with_no_plot_withers():
    lucky, unlucky = flowers(2, charm=1)
    scene = Scene(seedlings=[[unlucky, lucky]], garden=flowers(2)).income()
    assert "wither" in scene.offered(f"grow {lucky.id} r3c1").confirm
    me = scene.play(f"grow {lucky.id} r3c1", "let-wither").me
    assert (me.withered, me.charm) == ((unlucky,), 1)


@pytest.mark.parametrize(("move", "withered"), [("grow {} r1c1", 0), ("let-wither", 1)])
def test_the_largest_garden_may_make_room_for_a_seedling(move, withered):
    seedling = flower()
    scene = Scene(seedlings=[[seedling]], garden=flowers(12)).income()
    assert len(scene.play(move.format(seedling.id)).me.withered) == withered


@pytest.mark.parametrize(("reward", "vp", "coins"), [("vp", 10, 20), ("coins", 0, 40)])
def test_income_follows_charm_and_awards_and_moves_no_chip(reward, vp, coins):
    scene = Scene(charm=4, award=3, gardeners=0).income().play(f"income {reward}")
    assert (scene.me.vp, scene.me.coins) == (vp, coins)
    assert set(scene.table.chips.values()) == {(2, 2)}


def test_idle_workers_earn_a_point_each():
    scene = Scene(hired=2, gardeners=3, garden=flowers(2, care=2), small_robots=1, big_robots=1)
    scene.care().play("add gardener", "robot small r1c1", "care planned")
    scene.play("care planned", seat=1).play("income coins")
    assert (scene.me.vp, scene.me.coins) == (3, 20 + 4 - 3)


@pytest.mark.parametrize(("hired", "wage"), list(enumerate((0, 1, 3, 7, 12))))
def test_wages(hired, wage):
    assert income_of(hired=hired).me.coins == 24 - wage


def test_unpaid_wages_are_borrowed():
    me = Scene(hired=4, coins=1).income().play("income vp").me
    assert (me.debt, me.coins) == (2, 9)


def test_the_first_watermill_pays_with_every_income():
    assert income_of(features=["watermill", "watermill"]).stock("shovel") == (1,)


def test_only_two_tiles_are_kept():
    scene = income_of(red=3, blue=1)
    assert scene.moves("keep") == ["keep red red", "keep red blue"]
    assert scene.offered("keep red blue").suggested
    assert scene.play("keep red blue").stock("red", "blue") == (1, 1)


def test_the_last_round_keeps_every_tile_and_suggests_the_best_repayment():
    scene = income_of(round=7, red=5, coins=27, debt=3, interest=3)
    assert scene.offered("settle-up").suggested
    me = scene.play("settle-up").me
    assert (me.coins, me.debt, me.interest, *scene.stock("red")) == (1, 1, 1, 5)


def test_a_debtor_may_repay_before_the_autumn_assessment():
    assert income_of(round=2, debt=1).asked() == "round-end"
    assert income_of(round=1, debt=1).asked() is None


@pytest.mark.parametrize(
    ("round", "before", "after"),
    [(2, (3, 7), (5, 1)), (4, (5, 0), (5, 3)), *[(r, (3, 7), (3, 7)) for r in (1, 3, 5, 7)]],
)
def test_interest_accrues_in_autumn(round, before, after):
    me = Scene(round=round, debt=before[0], interest=before[1]).administration().me
    assert ((me.debt, me.interest), me.coins) == (after, 20)


@pytest.mark.parametrize(
    ("round", "counts", "vp"),
    [
        (2, (3, 1), (18, 7)),
        (2, (1, 0), (10, 7)),
        (2, (2, 3), (10, 18)),
        (2, (2, 2), (18, 10)),
        (2, (1, 1), (10, 7)),
        (6, (3, 1), (10, 7)),
        (3, (3, 1), (10, 10)),
    ],
)
def test_the_tile_competes_at_an_event(round, counts, vp):
    scene = Scene(round=round)
    for seat, count in enumerate(counts):
        scene.give(seat, garden=flowers(count), vp=10)
    scene.administration()
    assert (scene[0].vp, scene[1].vp) == vp


@pytest.mark.parametrize(("round", "vp"), [(4, 8), (7, 0)])
def test_flag_tiles_count_planted_flowers(round, vp):
    scene = Scene(round=round, garden=flowers(2, flag="france"))
    scene.give(0, seedlings=[[], flowers(2, flag="france")])
    scene.table.contests = ("fair", "france", "fete", "france")
    assert scene.administration().me.vp == vp


def test_a_penalty_stops_at_no_vp_but_is_told_in_full():
    scene = Scene(round=2).give(1, vp=1)
    scene.table.log = []
    assert scene.administration()[1].vp == 0
    told = [event.text for event in scene.table.log]
    assert "{1} loses 3 VP from last place at the Contest." in told


@pytest.mark.parametrize(
    ("round", "start", "cells"),
    [
        (3, (1, 1), [(1, 1)] * 4),
        (4, (1, 1), [(1, 1), (2, 1), (1, 2), (2, 2)]),
        (5, (3, 1), [(3, 1), (3, 2), (3, 2), (3, 2)]),
        (5, (1, 3), [(1, 3), (2, 3), (2, 3), (2, 3)]),
        (5, (3, 3), [(3, 3)] * 4),
        (6, (1, 1), [(2, 1)] * 4),
    ],
)
def test_demand_moves_chips_up_and_right(round, start, cells):
    scene = Scene(round=round)
    scene.table.chips = dict.fromkeys(("purple", "orange", "blue", "mixed"), start)
    assert list(scene.administration().table.chips.values()) == cells


def test_clean_up():
    rose = flower()
    scene = Scene(garden=[rose], harvested=(rose,), gardeners=0, hired=2, used=("cuttings",))
    scene.give(0, plan=Plan(gardeners=1))
    table = scene.table
    table.boards = ({"hire": 0}, {"hire": 1})
    before = [*table.market, table.display]
    me = scene.administration().me
    assert (me.gardeners, me.harvested, me.used, me.plan) == (5, (), (), Plan())
    assert (table.round, table.boards) == (2, ({}, {}))
    assert [row[2:] for row in (*table.market, table.display)] == [row[:2] for row in before]
    assert [len(deck.discards) for deck in table.decks.values()] == [4, 2, 2]
