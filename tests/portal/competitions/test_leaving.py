"""Staying away, being withdrawn, coming back, and taking back a cancellation."""

from datetime import timedelta

import pytest

from portal.clubs.services.membership import remove_member
from portal.competitions.models import Competition
from portal.competitions.services import entries
from portal.competitions.services.cancelling import cancel, restore
from portal.core.exceptions import Conflict, Forbidden
from portal.matches.models import Match
from tests.portal.competitions.playing import (
    in_play,
    log,
    names,
    notices,
    order,
    play_round,
    play_to_the_end,
    player,
    points,
    rule,
)

DAY = timedelta(days=1)


def play_without(competition, absent):
    for game in in_play(competition):
        rule(game, *(None if name == absent else 1 for name in names(game)))
    competition.refresh_from_db()


def playing(competition):
    return {side.player.name for game in in_play(competition) for side in game.seated()}


@pytest.mark.parametrize("kind", ["swiss", "round_robin", "league"])
def test_someone_who_misses_two_rounds_is_no_longer_paired_and_can_come_back(make, client, kind):
    cup = make(kind, 6, seats=2, round_count=5, waves=5, over_the_table=True)
    play_without(cup, "p6")
    assert "p6" in playing(cup)
    play_without(cup, "p6")
    assert "p6" not in playing(cup)
    assert any("You missed two rounds running" in text for text in notices("p6"))
    assert "p6 missed two rounds running, and is no longer paired." in log(cup)
    assert points(cup)["p6"] == 0

    client.force_login(player("p6").user)
    assert "Come back" in client.get(cup.get_absolute_url()).text
    for _ in range(2):
        assert client.post(f"{cup.get_absolute_url()}enter/").status_code == 302
    play_round(cup)
    assert "p6" in playing(cup)
    assert log(cup).count("p6 came back.") == 1


def test_an_absentee_gets_no_bye(make):
    cup = make("round_robin", 5, seats=2, bye_points=1, over_the_table=True)
    play_without(cup, "p2")
    play_without(cup, "p2")
    play_to_the_end(cup)
    assert points(cup)["p2"] == 0


def test_missed_rounds_must_follow_one_another(make):
    cup = make("swiss", 4, seats=2, round_count=4, over_the_table=True)
    for absent in ("p4", "", "p4"):
        play_without(cup, absent)
    assert "p4" in playing(cup)


def test_someone_whom_an_organiser_withdrew_cannot_come_back_alone(make, olive):
    cup = make("swiss", 4, seats=2)
    entries.withdraw(cup, olive, player("p1"))
    with pytest.raises(Conflict, match="Entries have closed"):
        entries.enter(cup, player("p1"))


@pytest.mark.parametrize("over_the_table", [False, True])
@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("kind", ["league", "swiss", "round_robin", "knockout"])
def test_a_player_withdrawn_and_added_again_plays_on(make, olive, kind, seats, over_the_table):
    terms = {"seats": seats, "division_size": 4, "round_count": 2, "promoted": 1}
    cup = make(kind, seats * 2, over_the_table=over_the_table, **terms)
    entries.withdraw(cup, olive, player("p1"))
    entries.add_entrant(cup, olive, player="p1")
    assert log(cup)[-1] == "Brought p1 back."
    play_to_the_end(cup)
    assert order(cup)[0] == "p1"
    assert {side.place for side in cup.entries.get(player=player("p1")).sides.all()} == {1}


def test_a_withdrawal_that_ended_a_knockout_can_be_taken_back(make, olive):
    cup = make("knockout", guests=2, seats=2)
    entries.withdraw(cup, olive, player("g1"))
    assert cup.status == "finished"
    entries.add_entrant(cup, olive, player="g1")
    assert playing(cup) == {"g1", "g2"}
    play_to_the_end(cup)
    assert cup.entries.get(rank=1).player.name == "g1"


@pytest.mark.parametrize("over_the_table", [False, True])
@pytest.mark.parametrize("kind", ["league", "swiss", "round_robin", "knockout"])
def test_a_cancelled_competition_goes_on_where_it_was(make, olive, work, kind, over_the_table):
    cup = make(kind, 4, seats=2, waves=3, over_the_table=over_the_table)
    rule(in_play(cup)[0])
    before, [unfinished] = points(cup), in_play(cup)
    cancel(cup, olive)
    work()
    assert not cup.fixtures.pending().exists()
    assert not Match.objects.under_way().exists()

    restore(cup, olive)
    work()
    assert (in_play(cup), points(cup), cup.ends_at) == ([unfinished], before, None)
    assert "It is on again" in notices("p1")[-1]
    play_to_the_end(cup)
    assert not cup.fixtures.filter(status="void").exists()
    assert (cup.status, order(cup)[0]) == ("finished", "p1")


def test_a_cancelled_next_season_reopens_with_time_to_reconfirm(make, olive, club, clock, work):
    first = make("league", 1, guests=2, seats=2)
    play_to_the_end(first)
    second = first.next_season()
    cancel(second, olive)
    assert notices("p1")[-1] == "Cup, season 2: It is cancelled."
    remove_member(club, player("p1"), player("p1"))
    clock.shift(30 * DAY)
    restore(second, olive)
    assert second.is_open
    assert [str(entry) for entry in second.entries.placed().in_order()] == ["g1", "g2"]
    clock.shift(7 * DAY)
    work()
    assert order(second) == ["g1", "g2"]


def test_a_cancelled_ladder_keeps_its_order(make, olive):
    ladder = make("ladder", 3, seats=2)
    cancel(ladder, olive)
    restore(ladder, olive)
    assert (ladder.takes_entries, order(ladder)) == (True, ["p1", "p2", "p3"])


def test_only_an_organiser_takes_back_a_cancellation_and_only_once(make, olive):
    cup = make("swiss", 2, start=False)
    cancel(cup, olive)
    with pytest.raises(Forbidden):
        restore(cup, player("p1"))
    restore(cup, olive)
    with pytest.raises(Conflict, match="not cancelled"):
        restore(cup, olive)


def test_what_the_first_release_cancelled_in_play_stays_cancelled(make, olive):
    cup = make("swiss", guests=2)
    cancel(cup, olive)
    Competition.objects.update(legacy_standings=True)
    with pytest.raises(Conflict, match="earlier release"):
        restore(cup, olive)
