from datetime import timedelta

import pytest

from portal.competitions.services.claims import Claim
from portal.competitions.services.reports import confirm, report
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.ratings.models import Rating
from portal.records.models import Record
from tests.portal.competitions.playing import in_play, log, notices, player, points


@pytest.fixture
def cup(make, clock):
    return make("swiss", 3, seats=3, round_count=1, over_the_table=True)


@pytest.fixture
def game(cup):
    return in_play(cup)[0]


def scores(*values):
    return [Claim(score=value, forfeit=value is None) for value in values]


def test_a_result_counts_once_a_rival_confirms_it_and_only_for_the_club(cup, game, club, work):
    report(game, player("p1"), seats=scores(30, 41, 30))
    assert set(points(cup).values()) == {0}
    assert notices("p2")[-1].endswith("1st p2 (41), 2nd p1 (30), 2nd p3 (30). Please confirm it.")
    with pytest.raises(Forbidden, match="A rival or an organiser"):
        confirm(game, player("p1"), revision=1)

    confirm(game, player("p3"), revision=1)
    confirm(game, player("p2"), revision=1)
    work()

    assert points(cup) == {"p1": 3, "p2": 10, "p3": 3}
    assert Record.objects.get().source == Record.Source.TABLE
    assert Rating.objects.listed("pollinators", club=club).count() == 3
    assert Rating.objects.count() == 3


def test_an_organiser_confirms_in_the_open(cup, game, olive):
    report(game, player("p1"), seats=scores(3, 2, None))
    confirm(game, olive, revision=1)
    assert points(cup) == {"p1": 10, "p2": 5, "p3": 0}
    assert Record.objects.get().seat_count == 2
    assert "Confirmed the result of Round 1, table 1." in log(cup)


def test_a_stranger_neither_reports_nor_confirms(game, ann):
    with pytest.raises(Forbidden):
        report(game, ann, seats=scores(1, 2, 3))
    report(game, player("p1"), seats=scores(1, 2, 3))
    with pytest.raises(Forbidden):
        confirm(game, ann, revision=1)


def test_a_result_that_changed_meanwhile_is_not_confirmed_unseen(game):
    report(game, player("p1"), seats=scores(1, 2, 3))
    report(game, player("p1"), seats=scores(9, 2, 3))
    with pytest.raises(Conflict, match="changed since you saw it"):
        confirm(game, player("p2"), revision=1)


def test_the_same_result_from_a_rival_confirms_it(cup, game):
    for name in ("p1", "p1", "p2"):
        assert in_play(cup)
        report(game, player(name), seats=scores(1, 2, 3))
    assert points(cup)["p3"] == 10


@pytest.mark.parametrize(("disputed", "earned"), [(False, 10), (True, 0)])
def test_only_an_undisputed_result_stands_at_the_deadline(cup, game, clock, work, disputed, earned):
    report(game, player("p1"), seats=scores(3, 2, 1))
    if disputed:
        report(game, player("p2"), seats=scores(2, 3, 1))
        assert "disagree" in notices("olive")[-1]
    clock.shift(timedelta(days=7))
    work()
    assert max(points(cup).values()) == earned
    assert not in_play(cup)


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        (scores(1, 2), "each of the 3 seats"),
        ([Claim(), Claim(), Claim()], "everyone's place"),
        ([Claim(1), Claim(2), Claim(4)], "from 1 to 3"),
        ([Claim(1, 5), Claim(2), Claim(3)], "everyone's score"),
        ([Claim(1, 5), Claim(2, 9), Claim(3, 1)], "higher score"),
        (scores(1, 2, 10**12), "at most"),
    ],
)
def test_a_result_that_cannot_be_is_refused(game, claims, reason):
    with pytest.raises(Refusal, match=reason):
        report(game, player("p1"), seats=claims)


def test_an_online_game_takes_no_report(make):
    [game] = in_play(make("swiss", 2, seats=2))
    with pytest.raises(Refusal, match="reports its own result"):
        report(game, player("p1"), seats=scores(2, 1))
