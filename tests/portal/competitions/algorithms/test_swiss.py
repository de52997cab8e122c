import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.competitions.algorithms.swiss import Contender, contenders, pair_round
from portal.competitions.algorithms.tables import meetings, table_sizes


def play(players, seats, rounds, seed=0, absent=0.0):
    """Yield each round's field and draw, with random results and absences."""
    chance, history, points = random.Random(seed), [], Counter()
    for number in range(rounds):
        present = [player for player in range(players) if chance.random() >= absent]
        field = contenders(present, history, seats)
        for player in field:
            player.points = points[player.id]
        history.append(pair_round(field, seats, number))
        yield field, history[-1]
        points.update(dict.fromkeys(history[-1].byes, 5))
        for table in history[-1].tables:
            points.update(dict(zip(chance.sample(table, len(table)), (10, 6, 3, 1), strict=False)))


def test_the_top_half_meets_the_bottom_half_first():
    [(_, draw)] = play(8, 2, 1)
    assert draw.tables == [[0, 4], [5, 1], [2, 6], [7, 3]]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_similar_scores_sit_together(seats):
    field = [Contender(n, points=n % 3, met=Counter({99: 1})) for n in range(3 * seats)]
    tables = pair_round(field, seats).tables
    assert [{player % 3 for player in table} for table in tables] == [{2}, {1}, {0}]


@pytest.mark.parametrize(("players", "seats", "rounds"), [(16, 2, 7), (24, 3, 5), (32, 4, 5)])
def test_repeats_are_avoided_and_seats_balanced(players, seats, rounds):
    tables = [table for _, draw in play(players, seats, rounds) for table in draw.tables]
    assert max(meetings(tables).values()) == 1
    taken = Counter((player, seat) for table in tables for seat, player in enumerate(table))
    assert max(taken.values()) <= rounds // seats + 2


def test_five_entrants_play_as_four_and_a_rotating_bye():
    assert sorted(draw.byes for _, draw in play(5, 4, 5)) == [[0], [1], [2], [3], [4]]


@pytest.mark.parametrize("seats", [2, 4])
def test_staying_away_does_not_earn_the_bye(seats):
    field = [*(Contender(n, points=1) for n in range(4)), Contender(4, missed=1)]
    assert pair_round(field, seats).byes == [3]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    players=st.integers(2, 70) | st.integers(2, 8),
    seats=st.integers(2, 4),
    seed=st.integers(0, 99),
    absent=st.sampled_from([0, 0.2]),
)
def test_everyone_is_seated_once_and_byes_go_round(players, seats, seed, absent):
    for field, draw in play(players, seats, 4 if players > 8 else 9, seed, absent):
        seated = [player for table in draw.tables for player in table]
        assert sorted(seated + draw.byes) == [player.id for player in field]
        assert sorted(map(len, draw.tables)) == sorted(table_sizes(len(field), seats))
        byes = {player.id: player.byes for player in field}
        assert all(byes[resting] <= byes[player] for resting in draw.byes for player in seated)
