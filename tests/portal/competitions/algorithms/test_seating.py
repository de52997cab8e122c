from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.competitions.algorithms.berger import berger_length, berger_round
from portal.competitions.algorithms.round_robin import round_robin
from portal.competitions.algorithms.seating import seating_plan
from portal.competitions.algorithms.tables import balance_seats, meetings, table_sizes
from tests.portal.competitions.algorithms.published import BERGER


@pytest.mark.parametrize("players", BERGER)
def test_berger_tables_are_the_published_ones(players):
    rounds = [berger_round(players, number) for number in range(berger_length(players))]
    assert [[[a + 1, b + 1] for a, b in draw.tables] for draw in rounds] == BERGER[players]


@pytest.mark.parametrize("players", [2, 3, 7, 10, 69, 70])
def test_a_double_round_robin_gives_each_pair_both_seats(players):
    rounds = [berger_round(players, number) for number in range(2 * berger_length(players))]
    games = Counter(tuple(table) for draw in rounds for table in draw.tables)
    assert len(games) == players * (players - 1)
    assert set(games.values()) == {1}


@pytest.mark.parametrize(
    ("players", "seats", "sizes"),
    [
        (5, 4, [4]),
        (6, 4, [3, 3]),
        (7, 4, [4, 3]),
        (9, 4, [3, 3, 3]),
        (14, 4, [4, 4, 3, 3]),
        (2, 4, [2]),
        (4, 3, [2, 2]),
        (5, 2, [2, 2]),
        (7, 5, [5]),
        (1, 4, []),
    ],
)
def test_fewest_byes_and_then_fewest_short_tables(players, seats, sizes):
    assert table_sizes(players, seats) == sizes


@pytest.mark.parametrize(
    ("players", "seats", "rounds"),
    [
        (16, 4, 5),
        (15, 3, 7),
        (32, 4, 5),
        (64, 4, 6),
        (9, 3, 4),
        (14, 3, 7),
        (15, 4, 5),
        (20, 4, 5),
        (22, 4, 5),
        (24, 4, 7),
        (25, 5, 6),
        (27, 3, 13),
        (28, 4, 9),
        (36, 4, 9),
        (64, 4, 21),
    ],
)
def test_no_pair_meets_twice(players, seats, rounds):
    plan = seating_plan(players, seats, rounds)
    assert len(plan) == rounds
    for draw in plan:
        assert sorted(p for table in draw.tables for p in table) == list(range(players))
        assert list(map(len, draw.tables)) == table_sizes(players, seats)
    assert max(meetings(table for draw in plan for table in draw.tables).values()) == 1


@settings(derandomize=True, deadline=None, max_examples=30)
@given(players=st.integers(2, 70), seats=st.integers(2, 5), rounds=st.integers(1, 7))
def test_every_plan_seats_everyone_once_and_rotates_the_byes(players, seats, rounds):
    byes = Counter(dict.fromkeys(range(players), 0))
    for draw in seating_plan(players, seats, rounds, effort=2000):
        seated = [p for table in draw.tables for p in table]
        assert sorted(seated + draw.byes) == list(range(players))
        byes.update(draw.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


@pytest.mark.parametrize(
    ("players", "seats", "rounds"), [(16, 4, 5), (5, 4, 5), (4, 4, 1), (9, 3, 4), (7, 2, 7)]
)
def test_a_round_robin_has_no_spare_round_where_a_design_exists(players, seats, rounds):
    assert len(round_robin(players, seats)) == rounds


@pytest.mark.parametrize(("players", "seats"), [(6, 3), (12, 3), (7, 4), (8, 4), (12, 4), (22, 4)])
def test_everyone_meets_everyone_in_a_round_robin(players, seats):
    draws = round_robin(players, seats, cycles=2)
    met = meetings(table for draw in draws for table in draw.tables)
    assert (len(met), min(met.values()) >= 2) == (players * (players - 1) // 2, True)
    assert all(sorted(p for t in draw.tables for p in t) == [*range(players)] for draw in draws)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 8), min_size=4, max_size=4, unique=True), max_size=30))
def test_seats_are_balanced_to_within_one(tables):
    balanced = balance_seats(tables)
    assert list(map(sorted, balanced)) == list(map(sorted, tables))
    for player in range(9):
        taken = [sum(table[seat] == player for table in balanced) for seat in range(4)]
        assert max(taken) - min(taken) <= 1
