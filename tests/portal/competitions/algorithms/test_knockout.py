import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from portal.competitions.algorithms.knockout import knockout_length, knockout_round, next_bracket


def test_byes_go_to_the_top_seeds_and_only_in_the_first_round():
    draw = knockout_round(range(1, 7), 2, 1, {})
    assert (draw.byes, draw.tables) == ([1, 2], [[3, 6], [4, 5]])


def test_an_upset_does_not_redraw_the_bracket():
    bracket = list(range(1, 9))
    tables = knockout_round(bracket, 2, 1, {}).tables
    bracket = next_bracket(bracket, zip(tables, [[8], [2], [3], [4]], strict=True))
    assert knockout_round(bracket, 2, 1, {}).tables == [[8, 4], [2, 3]]


def test_the_top_two_of_four_tables_make_two_tables():
    bracket = list(range(16))
    tables = knockout_round(bracket, 4, 2, {}).tables
    assert tables[0] == [0, 7, 8, 15]
    bracket = next_bracket(bracket, [(table, table[:2]) for table in tables])
    assert knockout_round(bracket, 4, 2, {}).tables == [[0, 3, 4, 7], [1, 2, 5, 6]]


@settings(derandomize=True, deadline=None)
@given(
    players=st.integers(2, 70),
    shape=st.sampled_from([(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (5, 2)]),
    leaving=st.sampled_from([0, 0.2]),
    seed=st.integers(0, 99),
)
def test_every_knockout_reaches_a_final(players, shape, leaving, seed):
    seats, advance = shape
    chance, bracket, byes, rounds = random.Random(seed), list(range(players)), Counter(), 1
    while len(bracket) > seats:
        draw = knockout_round(bracket, seats, advance, byes)
        seated = [player for table in draw.tables for player in table]
        assert sorted(seated + draw.byes) == sorted(bracket)
        assert all(advance < len(table) <= seats for table in draw.tables)
        assert all(byes[resting] <= byes[player] for resting in draw.byes for player in seated)
        byes.update(draw.byes)
        bracket = next_bracket(bracket, [(t, chance.sample(t, advance)) for t in draw.tables])
        bracket = [player for player in bracket if chance.random() >= leaving]
        rounds += 1
    assert leaving or rounds == knockout_length(players, seats, advance)
