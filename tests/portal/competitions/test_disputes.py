from datetime import timedelta

import pytest

from portal.competitions.services.claims import Claim
from portal.competitions.services.reports import confirm, report
from portal.core.exceptions import Conflict, Forbidden
from tests.portal.competitions.playing import in_play, log, notices, player, points


def says(name, game, *scores):
    report(game, player(name), seats=[Claim(score=score) for score in scores])


@pytest.fixture
def cup(make, clock):
    return make("swiss", 3, seats=3, round_count=1, over_the_table=True)


@pytest.fixture
def game(cup):
    """p1 and p2 each claim the win."""
    [game] = in_play(cup)
    says("p1", game, 31, 22, 13)
    says("p2", game, 22, 31, 13)
    return game


def test_every_report_is_logged_and_shown_with_its_author(cup, game, client):
    assert [(line.actor.name, str(line)) for line in cup.log.filter(fixture=game).reverse()] == [
        ("p1", "Reported Round 1, table 1: 1st p1 (31), 2nd p2 (22), 3rd p3 (13)."),
        ("p2", "Reported Round 1, table 1 differently: 1st p2 (31), 2nd p1 (22), 3rd p3 (13)."),
    ]
    assert "p2 reports Round 1, table 1 differently" in notices("p1")[-1]
    page = client.get(game.get_absolute_url()).text
    assert "<th>Says p1</th><th>Says p2</th>" in page
    assert page.count(">differs<") == 2


@pytest.mark.parametrize("how", ["confirms", "reports"])
def test_a_third_player_does_not_settle_it(cup, game, how):
    if how == "confirms":
        confirm(game, player("p3"), revision=2)
    else:
        says("p3", game, 22, 31, 13)
    assert in_play(cup)[0].is_in_dispute
    assert game.reports.count() == 3


@pytest.mark.parametrize(("name", "number", "winner"), [("p1", 2, "p2"), ("p2", 1, "p1")])
def test_the_agreement_of_those_who_differ_settles_it(cup, game, client, name, number, winner):
    client.force_login(player(name).user)
    for _ in range(2):
        sent = {"revision": 2, "report": number}
        page = client.post(f"{game.get_absolute_url()}confirm/", sent, follow=True)
        assert "is confirmed" in page.text
    assert points(cup)[winner] == 10


def test_nobody_settles_it_with_their_own_report(game):
    with pytest.raises(Forbidden):
        confirm(game, player("p1"), revision=2, report=1)


def test_an_organiser_chooses_a_report_that_they_have_seen(cup, game, olive):
    with pytest.raises(Conflict, match=r"p2 has reported: 1st p2 \(31\).*which is disputed"):
        confirm(game, olive, revision=1)
    with pytest.raises(Conflict, match="no such result"):
        confirm(game, olive, revision=2, report=9)
    confirm(game, olive, revision=2, report=1)
    assert points(cup)["p1"] == 10
    assert any(line.startswith("Settled the dispute over Round 1, table 1") for line in log(cup))


def test_places_that_all_agree_on_stand_at_the_deadline(cup, game, clock, work):
    says("p2", game, 31, 30, 13)
    clock.shift(timedelta(days=7))
    work()
    assert points(cup) == {"p1": 10, "p2": 5, "p3": 1}
    assert {each.score for each in cup.fixtures.get().record.placings.all()} == {None}


def test_a_dispute_from_the_first_release_needs_everyone_to_agree(cup, game):
    game.reports.filter(number=1).delete()
    confirm(game, player("p3"), revision=2)
    assert in_play(cup)
    confirm(game, player("p1"), revision=2)
    assert points(cup)["p2"] == 10
