from datetime import timedelta

import pytest

from portal.accounts.services.holidays import start_holiday
from portal.competitions.services import challenges, entries, rulings, setup
from portal.competitions.services.cancelling import cancel
from portal.core.exceptions import Conflict, Forbidden, Refusal
from tests.portal.competitions.playing import in_play, log, names, notices, order, player, rule
from tests.portal.playing import play_out

DAY = timedelta(days=1)


@pytest.fixture
def ladder(make, clock):
    return make("ladder", 5, seats=2, reach=2)


def challenge(ladder, name, *defenders, accept=True):
    fixture = challenges.challenge(ladder, player(name), player(name), [*map(player, defenders)])
    for defender in defenders if accept else ():
        challenges.accept(fixture, player(defender))
    return ladder.fixtures.listed().get(pk=fixture.pk)


def test_a_winning_challenger_moves_above_the_defender(ladder):
    rule(challenge(ladder, "p5", "p3"), 1, 2)
    assert order(ladder) == ["p1", "p2", "p5", "p3", "p4"]
    assert notices("p3")[0].startswith("Cup: p5 challenges you. Accept by")


@pytest.mark.parametrize("places", [(2, 1), (1, 1)])
def test_a_loss_or_a_tie_moves_nobody(ladder, places):
    rule(challenge(ladder, "p5", "p3"), *places)
    assert order(ladder) == ["p1", "p2", "p3", "p4", "p5"]


def test_a_challenge_is_played_online(ladder, work):
    result = play_out(challenge(ladder, "p2", "p1").match, work)
    challenger, defender = result.placings.all()
    assert order(ladder)[0] == ("p2" if challenger.place < defender.place else "p1")


def test_at_a_larger_table_the_challenger_passes_the_highest_defender_beaten(make):
    ladder = make("ladder", 5, over_the_table=True)
    rule(challenge(ladder, "p5", "p2", "p3", "p4"), 2, 1, 3, 4)
    assert order(ladder) == ["p1", "p2", "p5", "p3", "p4"]


def test_a_corrected_result_puts_later_moves_right(ladder, olive):
    first = challenge(ladder, "p3", "p1")
    rule(first, 1, 2)
    rule(challenge(ladder, "p4", "p1"), 1, 2)
    assert order(ladder) == ["p3", "p4", "p1", "p2", "p5"]
    rulings.void(first, olive)
    assert order(ladder) == ["p4", "p1", "p2", "p3", "p5"]


def test_the_limits_on_challenges(ladder, clock):
    def refused(reason, *who):
        with pytest.raises(Refusal, match=reason):
            challenge(ladder, *who)

    refused("p2 is out of reach", "p5", "p2")
    refused("p5 is out of reach", "p4", "p5")
    refused("Challenge one player", "p5", "p3", "p4")
    game = challenge(ladder, "p4", "p3")
    refused("p3 already has a game with you", "p4", "p3")
    challenge(ladder, "p4", "p2", accept=False)
    refused("p4 can take no more challenges", "p5", "p4")
    refused("The limit is 2 open challenges", "p4", "p3")
    rule(game, 2, 1)
    refused("p3 played you in the last 7 days", "p4", "p3")
    clock.shift(7 * DAY)
    assert names(challenge(ladder, "p4", "p3")) == ["p4", "p3"]


def test_ignoring_a_challenge_costs_two_rungs(ladder, clock, work):
    challenge(ladder, "p2", "p1", accept=False)
    clock.shift(3 * DAY)
    work()
    assert order(ladder) == ["p2", "p3", "p1", "p4", "p5"]
    assert log(ladder)[-1] == "p1 dropped down the ladder for ignoring a challenge."
    assert not ladder.fixtures.exists()


def test_those_who_accepted_play_without_the_one_who_did_not(make, clock, work):
    ladder = make("ladder", 3)
    challenges.accept(challenge(ladder, "p3", "p1", "p2", accept=False), player("p2"))
    clock.shift(3 * DAY)
    work()
    assert [names(fixture) for fixture in in_play(ladder)] == [["p3", "p2"]]


def test_a_holiday_shields_from_challenges_and_drops(ladder, clock, work):
    challenge(ladder, "p4", "p2", accept=False)
    start_holiday(player("p2"), 10)
    with pytest.raises(Conflict, match="p2 is out of reach"):
        challenge(ladder, "p3", "p2")
    clock.shift(3 * DAY)
    work()
    assert order(ladder) == ["p1", "p2", "p3", "p4", "p5"]


def test_long_idleness_costs_rungs_once_a_period(ladder, clock, work):
    clock.shift(20 * DAY)
    rule(challenge(ladder, "p5", "p4"), 2, 1)
    start_holiday(player("p3"), 5)
    clock.shift(10 * DAY)
    work()
    work()
    assert order(ladder) == ["p1", "p3", "p4", "p2", "p5"]
    assert ladder.due_at == ladder.starts_at + 50 * DAY


def test_leaving_and_rejoining_earns_nothing(ladder, work):
    rule(challenge(ladder, "p5", "p4"), 2, 1)
    challenge(ladder, "p3", "p2", accept=False)
    for name in ("p2", "p5"):
        entries.withdraw(ladder, player(name), player(name))
    for name in ("p2", "p5"):
        entries.enter(ladder, player(name))
    assert order(ladder) == ["p1", "p3", "p4", "p2", "p5"]
    assert not ladder.fixtures.pending().exists()
    with pytest.raises(Conflict, match="played you in the last"):
        challenge(ladder, "p5", "p4")


def test_a_challenge_is_answered_and_taken_back_only_by_its_players(ladder):
    fixture = challenge(ladder, "p2", "p1", accept=False)
    with pytest.raises(Forbidden):
        challenges.accept(fixture, player("p3"))
    with pytest.raises(Forbidden):
        challenges.retract(fixture, player("p1"))
    challenges.retract(fixture, player("p2"))
    assert not ladder.fixtures.exists()


def test_an_organiser_challenges_for_guests_only(make, olive):
    ladder = make("ladder", 1, guests=2, seats=2)
    challenges.challenge(ladder, olive, player("g2"), [player("g1")])
    assert [names(fixture) for fixture in in_play(ladder)] == [["g2", "g1"]]
    with pytest.raises(Forbidden):
        challenges.challenge(ladder, olive, player("p1"), [player("g1")])


def test_a_closed_ladder_finishes_with_its_last_game(ladder, olive):
    game = challenge(ladder, "p2", "p1")
    setup.close_ladder(ladder, olive)
    with pytest.raises(Conflict, match="has closed"):
        challenge(ladder, "p5", "p4")
    rule(game, 1, 2)
    assert notices("p2")[-1] == "Cup: You finished 1st of 5."


def test_declining_costs_what_ignoring_does(ladder, client):
    fixture = challenge(ladder, "p2", "p1", accept=False)
    for outsider in ("p2", "p3"):
        with pytest.raises(Forbidden):
            challenges.decline(fixture, player(outsider))
    client.force_login(player("p1").user)
    assert "Decline" in client.get(fixture.get_absolute_url()).text
    client.post(f"{fixture.get_absolute_url()}decline/")
    assert order(ladder) == ["p2", "p3", "p1", "p4", "p5"]
    assert log(ladder)[-1] == "p1 dropped down the ladder for declining a challenge."
    assert "Cup: p1 declined challenge 1." in notices("p2")
    assert not ladder.fixtures.exists()


def test_declining_on_holiday_is_free_and_the_others_play(make):
    ladder = make("ladder", 3)
    fixture = challenge(ladder, "p3", "p1", "p2", accept=False)
    challenges.accept(fixture, player("p2"))
    start_holiday(player("p1"), 3)
    challenges.decline(fixture, player("p1"))
    assert [names(each) for each in in_play(ladder)] == [["p3", "p2"]]
    assert order(ladder) == ["p1", "p2", "p3"]


@pytest.mark.parametrize("end", ["retract", "lapse", "decline", "close", "cancel"])
def test_the_end_of_a_challenge_is_told_and_its_notices_lead_on(
    ladder, olive, clock, work, client, end
):
    fixture = challenge(ladder, "p2", "p1", accept=False)
    {
        "retract": lambda: challenges.retract(fixture, olive),
        "lapse": lambda: clock.shift(3 * DAY),
        "decline": lambda: challenges.decline(fixture, player("p1")),
        "close": lambda: setup.close_ladder(ladder, olive),
        "cancel": lambda: cancel(ladder, olive),
    }[end]()
    work()
    assert any("challenge 1" in text.lower() for text in notices("p2"))
    reader = player("p1").user
    client.force_login(reader)
    assert reader.notices.filter(path=fixture.get_absolute_url()).exists()
    for notice in reader.notices.all():
        page = client.get(notice.path, follow=True)
        assert (page.status_code, page.request["PATH_INFO"]) == (200, ladder.get_absolute_url())
