from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from portal.competitions.algorithms.matchpoints import award, mean_of_best


def test_two_for_each_entrant_beaten_and_one_for_each_tied():
    awards = award({1: 210, 2: 180, 3: 180, 4: -20, 5: None, 6: None})
    assert [(each.place, each.matchpoints, each.percent) for each in awards.values()] == [
        (1, 10, 100),
        (2, 7, 70),
        (2, 7, 70),
        (4, 4, 40),
        (None, 0, 0),
        (None, 0, 0),
    ]


def test_an_only_entrant_gets_an_average():
    assert award({1: 99})[1].percent == 50
    assert award({}) == {}


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.lists(st.integers(-3, 3), min_size=2, max_size=9))
def test_a_full_field_averages_half(scores):
    awards = award(dict(enumerate(scores)))
    assert sum(each.percent for each in awards.values()) == 50 * len(scores)


def test_the_worst_are_dropped_and_the_missing_count_as_nothing():
    assert mean_of_best([Fraction(10), Fraction(90), Fraction(50)], 2) == 70
    assert mean_of_best([Fraction(90)], 2) == 45
    assert mean_of_best([], 0) == 0
