from random import Random

import pytest

from bots.rosalie import VALUE
from bots.rosalie.editions import random_edition
from bots.rosalie.features.observer import Observer
from bots.rosalie.training import self_play
from bots.value import matrix, value_function
from games.rosalie import GAME
from tests.games.random_play import random_moves
from tests.games.rosalie.scenes import Scene, contract, flower, flowers, hybrid


@pytest.fixture(scope="module")
def positions():
    """From every phase of a random game, and its end."""
    state, seen = GAME.new(3, 5), []
    for seat, move in random_moves(state, Random(5)):
        seen.append(state.copy())
        state.perform(seat, move)
    return [*seen[:30:4], *seen[30::40], state]


def features(scene):
    row = matrix([VALUE.observe(scene.state, 0).features])[0]
    return dict(zip(VALUE.feature_names(), row.tolist(), strict=True))


def test_the_weights_are_small_and_for_the_present_features():
    names = VALUE.feature_names()
    assert value_function("rosalie") is VALUE
    assert VALUE.network.features == names == tuple(dict.fromkeys(names))
    assert VALUE.weights_file.stat().st_size < 2_000_000


def test_an_estimate_rests_on_nothing_that_the_seat_cannot_know(positions):
    for state in positions:
        expected = VALUE.expected(state, 1)
        assert list(expected) == [category.id for category in GAME.categories]
        assert VALUE.expected(state.sample(1, 7), 1) == expected
    assert expected == state.result().breakdown[1]


def test_a_search_banks_the_points_that_the_rules_would_score(positions):
    for state in positions[:-1]:
        if state.round:
            _, banked = Observer(state.table, 2).observe(state.table)
            assert banked == sum(VALUE.observe(state, 2).banked)


def test_it_is_told_what_care_is_short():
    seen = features(Scene(garden=flowers(3, care=4), gardeners=2, shovel=1).turn("hire"))
    assert (seen["care short"], seen["a Gardener to spare"]) == (5, 0)


def test_it_is_told_what_this_rounds_tiles_will_fetch():
    order = contract(tiles=["red"], vp=9)
    scene = Scene(garden=[flower(), hybrid()], contracts=[[order]], white=2, graft=1, purple=2)
    seen = features(scene.turn("hire"))
    assert (seen["ribbons' VP"], seen["ribbons' Coins"], seen["Awards coming"]) == (9, 3, 1)
    assert (seen["sales"], seen["sales' VP"], seen["sales' Coins"]) == (1, 10, 20)


def test_wild_fragrances_and_seedlings_count_towards_sets():
    garden, seedlings = [flower(fragrance=1)], [[flower(fragrance=2)]]
    seen = features(Scene(garden=garden, seedlings=seedlings, abilities=["perfumer"]).turn("hire"))
    assert (seen["1 sets"], seen["1 sets lack"], seen["2 sets lack"]) == (0, 0, 4)


def test_random_editions_are_playable_and_differ():
    editions = [random_edition(seed).values for seed in range(20)]
    assert [fault for values in editions for fault in GAME.edition_faults(values)] == []
    assert len({values.chart.vp for values in editions}) > 5
    assert random_edition(3).values == editions[3]


def test_self_play_is_repeatable():
    (one,), (other,) = self_play(VALUE, 1), self_play(VALUE, 1)
    assert one.features.shape[1] == len(VALUE.network.features)
    assert one.features.tobytes() == other.features.tobytes()
    assert one.explored.any()
