from fractions import Fraction

from portal.competitions.algorithms.scoring import Finish, RoundResults, Scoring
from portal.competitions.algorithms.standings import Tiebreak, standings
from tests.portal.competitions.algorithms.published import CROSSTABLE, POINTS, SONNEBORN_BERGER

FOURS = Scoring((10, 6, 3, 1), (10, 5, 1), bye=5)


def game(*places):
    return [Finish(player, place) for player, place in enumerate(places)]


def test_sonneborn_berger_is_the_published_one():
    places = {"1": (1, 2), "=": (1, 1), "0": (2, 1)}
    games = [
        [Finish(a, places[result][0]), Finish(b, places[result][1])]
        for a, row in enumerate(CROSSTABLE)
        for b, result in enumerate(row)
        if a < b
    ]
    table = standings(
        range(15), [RoundResults(games)], Scoring((1, 0)), [Tiebreak.SONNEBORN_BERGER]
    )
    assert [row.player for row in table] == list(range(15))
    assert [row.points for row in table] == POINTS
    assert [row.sonneborn_berger for row in table] == SONNEBORN_BERGER
    assert [row.decided_by for row in table[:3]] == ["", "sonneborn_berger", ""]


def test_tied_players_share_the_points_of_their_places():
    assert FOURS.award(game(1, 1, 3, 4)) == [8, 8, 3, 1]
    assert FOURS.award(game(1, 2, 2, 2)) == [10, *[Fraction(10, 3)] * 3]


def test_short_tables_have_their_own_scale():
    assert FOURS.award(game(2, 1, 3)) == [5, 10, 1]
    assert FOURS.award(game(2, 1)) == [1, 10]


def test_a_forfeit_earns_nothing_and_the_others_close_up():
    finishes = [Finish(0, 1, forfeit=True), Finish(1, 2), Finish(2, 3), Finish(3, 4)]
    assert FOURS.award(finishes) == [0, 10, 6, 3]


def test_wins_come_before_the_share_of_the_winners_score():
    games = [
        [Finish(0, 1, 100), Finish(1, 2, 90)],
        [Finish(1, 1, 100), Finish(0, 2, 50)],
        [Finish(3, 1, 80), Finish(2, 2, 20)],
    ]
    table = standings(
        range(5),
        [RoundResults(games, [4])],
        Scoring((1, 0), bye=1),
        [Tiebreak.WINS, Tiebreak.SHARE],
    )
    assert [(row.player, row.share, row.decided_by) for row in table] == [
        (3, 1, ""),
        (1, Fraction(95, 100), "share"),
        (0, Fraction(75, 100), "share"),
        (4, 0, "wins"),
        (2, Fraction(1, 4), ""),
    ]


def test_buchholz_takes_the_mean_of_each_tables_rivals():
    table = standings(range(4), [RoundResults([game(1, 2, 3, 4)])], FOURS, [Tiebreak.BUCHHOLZ])
    assert table[0].buchholz == Fraction(6 + 3 + 1, 3)


def test_seeding_settles_what_nothing_else_does():
    table = standings([1, 0], [RoundResults([game(1, 1)])], FOURS, list(Tiebreak))
    assert [(row.player, row.decided_by) for row in table] == [(1, ""), (0, "seed")]


def test_the_withdrawn_come_last_whatever_their_points():
    table = standings(range(4), [RoundResults([game(1, 1, 3, 4)])], FOURS, [], withdrawn={0})
    assert [(row.player, row.decided_by) for row in table] == [(1, ""), (2, ""), (3, ""), (0, "")]
