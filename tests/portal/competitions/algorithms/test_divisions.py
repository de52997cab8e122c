from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.competitions.algorithms.divisions import (
    division_sizes,
    fixtures,
    next_season,
    seed_tiers,
    tier_sizes,
)
from portal.competitions.algorithms.tables import meetings
from tests.portal.competitions.algorithms.published import DESIGNS


def test_forty_five_entrants_make_three_sevens_and_four_sixes():
    assert division_sizes(45, 7, 4) == [7, 7, 7, 6, 6, 6, 6]


def test_a_division_grows_rather_than_leave_a_table_unfilled():
    assert division_sizes(5, 4, 4) == [5]


def test_parallel_divisions_are_of_equal_strength():
    shape = tier_sizes(12, 4, 4, [1, 2])
    assert seed_tiers(range(12), shape) == [[[0, 1, 2, 3]], [[4, 7, 8, 11], [5, 6, 9, 10]]]


@pytest.mark.parametrize("players", DESIGNS)
def test_divisions_of_seven_and_thirteen_are_the_published_designs(players):
    [tables] = fixtures(players, 4)
    assert sorted(tables) == sorted(DESIGNS[players])


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("seats", [3, 4])
def test_everyone_takes_each_seat_equally_and_meets_rivals_evenly(seats, cycles):
    for players in range(seats, 17):
        [tables] = fixtures(players, seats, cycles)
        taken = Counter((player, seat) for table in tables for seat, player in enumerate(table))
        assert taken == {(p, s): cycles for p in range(players) for s in range(seats)}
        met = meetings(tables)
        counts = [met[pair] for pair in combinations(range(players), 2)]
        assert max(counts) - min(counts) <= 1


def test_waves_share_out_the_fixtures():
    assert [len(wave) for wave in fixtures(7, 4, waves=2)] == [4, 3]
    assert [len(wave) for wave in fixtures(6, 2, waves=9)] == [3] * 5


THREE_TIERS = [[[1, 2, 3, 4]], [[5, 6, 7, 8]], [[9, 10, 11, 12]]]


def rolled(leavers=(), newcomers=(), tiers=THREE_TIERS, widths=(1,)):
    staying = {p for tier in tiers for table in tier for p in table} - set(leavers)
    shape = tier_sizes(len(staying) + len(newcomers), 4, 2, widths)
    return next_season(tiers, staying, newcomers, 1, shape)


def test_the_top_go_up_and_the_bottom_go_down():
    assert rolled() == [[[1, 2, 3, 5]], [[4, 6, 7, 9]], [[8, 10, 11, 12]]]


def test_a_leavers_place_is_filled_from_below_and_a_newcomer_enters_at_the_bottom():
    assert rolled([2], [13]) == [[[1, 3, 5, 6]], [[4, 7, 9, 10]], [[8, 11, 12, 13]]]


def test_two_parallel_divisions_send_up_a_winner_each():
    top, below = rolled(tiers=[[[1, 2, 3, 4]], [[5, 6, 7, 8], [9, 10, 11, 12]]], widths=[1, 2])
    assert top == [[1, 2, 5, 9]]
    assert [table[0] for table in below] == [3, 4]


@settings(derandomize=True, deadline=None)
@given(
    players=st.integers(2, 70),
    leavers=st.sets(st.integers(0, 69)),
    joining=st.integers(0, 12),
    widths=st.sampled_from([[1], [1, 2], [1, 2, 4], [2]]),
    promoted=st.integers(0, 2),
)
def test_rollover_places_everyone_once(players, leavers, joining, widths, promoted):
    tiers = seed_tiers(range(players), tier_sizes(players, 7, 4, widths))
    staying, newcomers = set(range(players)) - leavers, list(range(100, 100 + joining))
    shape = tier_sizes(len(staying) + joining, 7, 4, widths)
    after = next_season(tiers, staying, newcomers, promoted, shape)
    assert sorted(p for tier in after for table in tier for p in table) == [
        *sorted(staying),
        *newcomers,
    ]
    level = {p: n for n, tier in enumerate(after) for table in tier for p in table}
    assert all(level[new] >= level[old] for new in newcomers for old in staying)
