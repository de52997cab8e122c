import random
from itertools import combinations

import pytest

from portal.seeks.matching import Candidate, compatible, form_tables, table_around


def waiting(*ratings, **special):
    """Requests numbered from 0, oldest first. `n2={...}` gives request 2 more fields."""
    return [
        Candidate(**{"id": n, "player": n, "rating": rating} | special.get(f"n{n}", {}))
        for n, rating in enumerate(ratings)
    ]


def tables(pool, seats=2):
    return [sorted(each.id for each in table) for table in form_tables(pool, seats)]


def test_the_closest_ratings_sit_together_first():
    assert tables(waiting(1400, 1500, 1510, 1700, 1980)) == [[1, 2], [3, 4]]
    assert tables(waiting(1400, 1500, 1510, 1520, 1700), seats=3) == [[1, 2, 3]]


def test_between_equal_ratings_the_oldest_requests_go_first():
    assert tables(waiting(1500, 1500, 1500)) == [[0, 1]]


@pytest.mark.parametrize(
    "obstacle",
    [{"lowest": 1501}, {"highest": 1499}, {"club": 7}, {"avoids": {1}}, {"player": 1}],
)
def test_either_request_can_rule_the_other_out(obstacle):
    pool = waiting(1500, 1500, n0=obstacle)
    assert tables(pool) == []
    assert table_around(pool[1:], pool, 2) is None


def test_a_club_request_meets_a_member_who_asked_for_anyone():
    assert tables(
        waiting(1500, 1500, 1600, n0={"club": 7}, n2={"member_of": {7}}, n1={"lowest": 1700})
    ) == [[0, 2]]


def test_a_neighbour_who_suits_nobody_else_does_not_hold_up_a_table():
    assert tables(waiting(1500, 1501, 1600, 1610, n1={"highest": 1550}), seats=3) == [[0, 2, 3]]


def test_a_new_request_gets_the_nearest_rating_on_either_side():
    pool = waiting(1500, 1300, 1450, 1600)
    assert [each.id for each in table_around(pool[:1], pool, 3)] == [0, 2, 3]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_table_is_allowed_and_no_allowed_table_is_left(seats):
    dice = random.Random(seats)
    for _ in range(30):
        pool = [
            Candidate(
                id=n,
                player=dice.randrange(12),
                rating=(rating := dice.gauss(1500, 150)),
                lowest=rating - dice.choice([100, 900]),
                highest=rating + dice.choice([100, 900]),
                avoids={dice.randrange(12)},
            )
            for n in range(14)
        ]
        formed = list(form_tables(pool, seats))
        seated = [each.id for table in formed for each in table]
        assert len(set(seated)) == len(seated) == seats * len(formed)
        assert all(map(is_allowed, formed))
        left = [each for each in pool if each.id not in seated]
        assert not any(map(is_allowed, combinations(left, seats)))


def is_allowed(table):
    return all(compatible(*pair) for pair in combinations(table, 2))
