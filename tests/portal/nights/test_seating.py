from collections import Counter
from datetime import date
from itertools import combinations, permutations
from random import Random

import pytest

from portal.competitions.algorithms.tables import cut, meetings
from portal.nights.recurrence import days_of
from portal.nights.seating import fewest_repeats, most_games, repeats


@pytest.mark.parametrize(
    ("players", "seats", "sizes"),
    [(1, 4, []), (5, 4, [3, 2]), (9, 4, [3, 3, 3]), (14, 4, [4, 4, 3, 3]), (5, 2, [2, 2])],
)
def test_the_sizes_of_the_tables(players, seats, sizes):
    tables = fewest_repeats(range(players), seats, {}, 0)
    assert list(map(len, tables)) == sizes
    assert sorted(player for table in tables for player in table) == list(range(sum(sizes)))


@pytest.mark.parametrize("seed", range(5))
def test_no_seating_has_fewer_repeats(seed):
    chance = Random(seed)
    met = {pair: chance.randrange(4) for pair in combinations(range(7), 2)}
    least = min(repeats(cut(order, [3, 2, 2]), met) for order in permutations(range(7)))
    assert repeats(fewest_repeats(range(7), 3, met, seed), met) == least


def test_sixteen_players_meet_nobody_twice_in_three_nights():
    met = Counter()
    for night in range(3):
        met += meetings(fewest_repeats(range(16), 4, met, night))
    assert max(met.values()) == 1


def test_as_many_owed_games_as_fit_and_then_the_most_urgent():
    games = [frozenset(each) for each in ({2, 3}, {1, 2}, {3, 4}, {1, 2}, {5, 6})]
    assert most_games(games) == [1, 2, 4]
    assert most_games([]) == []


def test_a_monthly_night_keeps_its_week_and_a_fifth_week_means_the_last():
    until = date(2027, 6, 30)
    assert [each.day for each in days_of(date(2027, 4, 8), "monthly", until)] == [8, 13, 10]
    assert [each.day for each in days_of(date(2027, 4, 29), "monthly", until)] == [29, 27, 24]
