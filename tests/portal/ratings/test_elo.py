import pytest

from portal.ratings.elo import Entrant, changes, expected, k_factor


def test_the_expected_score_agrees_with_the_example_in_wikipedias_elo_article():
    total = sum(expected(1613, rival) for rival in (1609, 1477, 1388, 1586, 1720))
    assert total == pytest.approx(2.866566348038837)
    assert 1613 + 32 * (2.5 - total) == pytest.approx(1601.2698768627572)


def test_k_falls_after_ten_and_after_thirty_games():
    assert [k_factor(games) for games in (0, 9, 10, 29, 30)] == [60, 60, 40, 40, 20]


def test_four_newcomers_with_a_shared_second_place():
    table = [Entrant(1500, 0, place) for place in (1, 2, 2, 4)]
    assert changes(table) == pytest.approx([30, 0, 0, -30])


def test_each_seat_moves_by_its_own_k():
    upset = [Entrant(1400, 0, 1), Entrant(1800, 50, 2)]
    assert changes(upset) == pytest.approx([60 * 10 / 11, -20 * 10 / 11])
