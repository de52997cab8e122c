"""Players who never come, and deadlines across the site's downtime."""

from datetime import timedelta

import pytest
from django.utils import timezone

from portal.accounts.services.holidays import start_holiday
from portal.competitions.queries.trophies import podiums
from portal.competitions.services import challenges, entries, moderation, reports
from portal.competitions.services.claims import Claim
from portal.competitions.services.lifecycle import advance
from portal.matches.services.leaving import resign
from portal.matches.services.seating import mark_opened
from portal.matches.time_controls import CLOCK_PRESETS, Clock
from portal.ratings.models import Rating
from portal.records.models import Record
from tests.portal.competitions.playing import (
    everyone_moves,
    in_play,
    log,
    notices,
    order,
    play_to_the_end,
    player,
    points,
    rated,
)

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def forfeits(cup):
    return [side.forfeit for side in cup.fixtures.get().sides.all()]


@pytest.mark.parametrize("game", ["pollinators", "rosalie"])
@pytest.mark.parametrize("time_control", [None, Clock("live", 5), CLOCK_PRESETS["days"]])
def test_when_nobody_opens_a_game_all_forfeit_and_nobody_gains(
    make, clock, work, game, time_control
):
    cup = make("swiss", 2, seats=2, round_count=1, game=game, clock=time_control, round_length=HOUR)
    for span in (6, 6, HOUR):
        clock.shift(span)
        work()
        work()
    assert points(cup) == {"p1": 0, "p2": 0}
    assert forfeits(cup) == ["no_show", "no_show"]
    assert (Record.objects.count(), Rating.objects.count()) == (0, 0)
    assert not cup.fixtures.get().begun
    assert podiums(player("p1"), None) == podiums(player("p2"), None) == []
    assert "Cup: Round 1, table 1: p1 forfeits, p2 forfeits." in notices("p2")


def test_a_knockout_that_nobody_plays_ends_without_a_winner(make, clock, work):
    cup = make("knockout", 4, seats=2, round_length=HOUR)
    clock.shift(HOUR)
    work()
    cup.refresh_from_db()
    assert (cup.status, cup.rounds.count()) == ("finished", 1)
    assert not any(podiums(player(f"p{n}"), None) for n in range(1, 5))


@pytest.mark.parametrize("comes_late", [False, True])
def test_whoever_comes_beats_a_rival_who_runs_out_of_time_unseen(
    make, clock, work, club, comes_late
):
    cup = make("knockout", 2, seats=2, clock=Clock("live", 5))
    [game] = in_play(cup)
    if not comes_late:
        mark_opened(game.match, player("p2"))
    clock.shift(6)
    work()
    if comes_late:
        assert in_play(cup) == [game]
        mark_opened(game.match, player("p2"))
        work()
    assert (order(cup), cup.status) == (["p2", "p1"], "finished")
    assert (rated(club), rated()) == (["p2", "p1"], [])


def test_a_no_show_forfeits_at_the_deadline_and_the_record_says_so(make, clock, work, client):
    cup = make("knockout", 2, seats=2, round_length=HOUR)
    mark_opened(in_play(cup)[0].match, player("p2"))
    clock.shift(HOUR)
    work()
    assert (order(cup), forfeits(cup), rated()) == (["p2", "p1"], ["no_show", ""], [])
    assert "Final: p1 had made no move by the deadline." in log(cup)
    page = client.get(Record.objects.get().get_absolute_url()).text
    assert "Won by forfeit" in page
    assert "Settled by an organiser" not in page
    assert "bot played on" not in page


@pytest.mark.parametrize("unfinished", ["played_out", "shared"])
def test_what_a_deadline_decides_counts_for_the_club_alone(make, clock, work, club, unfinished):
    cup = make("swiss", 2, seats=2, round_count=1, round_length=HOUR, unfinished=unfinished)
    everyone_moves(in_play(cup)[0].match)
    clock.shift(HOUR)
    work()
    assert Record.objects.get().source == Record.Source.DEADLINE
    assert (len(rated(club)), rated()) == (2, [])


@pytest.mark.parametrize("have_moved", [False, True])
def test_a_resignation_counts_on_the_site_once_everyone_has_moved(make, work, have_moved):
    cup = make("swiss", 2, seats=2, round_count=1)
    [game] = in_play(cup)
    if have_moved:
        everyone_moves(game.match)
    resign(game.match_id, player("p1"))
    work()
    assert rated() == (["p2", "p1"] if have_moved else [])
    assert (forfeits(cup), cup.fixtures.get().begun) == (["left", ""], have_moved)


@pytest.mark.parametrize("length", [5 * HOUR, 31 * DAY])
@pytest.mark.parametrize("first", ["request", "sweep"])
def test_an_outage_moves_a_deadline_back_by_its_length(make, olive, clock, work, length, first):
    cup = make("swiss", 2, seats=2, round_count=1, round_length=4 * HOUR)
    [game] = in_play(cup)
    clock.shift(HOUR)
    clock.outage(length)
    if first == "request":
        advance(cup)
    work()
    assert [each.deadline for each in in_play(cup)] == [game.deadline + length]
    assert log(cup).count("The site was down, so the deadlines moved back by as long.") == 1

    clock.shift(3 * HOUR - timedelta(seconds=1))
    work()
    assert in_play(cup)
    clock.shift(1)
    work()
    assert not in_play(cup)


def test_a_report_can_still_be_disputed_after_an_outage(make, clock):
    cup = make("swiss", 2, seats=2, over_the_table=True)
    [game] = in_play(cup)
    reports.report(game, player("p1"), seats=[Claim(1), Claim(2)])
    clock.outage(8 * DAY)
    advance(cup)
    reports.report(game, player("p2"), seats=[Claim(2), Claim(1)])
    assert in_play(cup)[0].disputed


def test_an_outage_during_a_pause_is_given_back_once(make, olive, clock, work):
    cup = make("swiss", guests=2, seats=2)
    [game] = in_play(cup)
    moderation.pause(cup, olive)
    clock.outage(DAY)
    work()
    moderation.resume(cup, olive)
    assert in_play(cup)[0].deadline == game.deadline + DAY


def test_an_outage_costs_nobody_a_rung(make, clock, work):
    ladder = make("ladder", 5, seats=2, ends_at=timezone.now() + 35 * DAY)
    start_holiday(player("p3"), 1)
    clock.shift(DAY)
    game = challenges.challenge(ladder, player("p5"), player("p5"), [player("p4")])
    clock.outage(40 * DAY)
    work()
    challenges.accept(game, player("p4"))
    assert order(ladder) == ["p1", "p2", "p3", "p4", "p5"]
    assert not any("dropped" in line for line in log(ladder))
    assert not ladder.is_closing

    clock.shift(29 * DAY)
    work()
    assert [line for line in log(ladder) if "dropped" in line] == [
        "p2 dropped down the ladder for being idle."
    ]


def test_check_in_stays_open_for_as_long_as_an_outage_took_of_it(make, clock, work):
    start = timezone.now() + 3 * HOUR
    cup = make("swiss", 3, seats=2, start=False, starts_at=start, check_in=HOUR)
    clock.outage(HOUR)
    work()
    cup.refresh_from_db()
    assert cup.starts_at == start

    clock.outage(5 * HOUR)
    entries.check_in(cup, player("p1"), player("p1"))
    assert (cup.is_open, cup.starts_at) == (True, timezone.now() + HOUR)
    assert "Cup: The site was down, so it now begins Mon 01 Mar, 19:00 UTC." in notices("p2")


def test_an_outage_takes_none_of_the_time_to_reconfirm(make, clock, work):
    season = make("league", 2, seats=2, over_the_table=True)
    play_to_the_end(season)
    start = season.next_season().starts_at
    clock.outage(8 * DAY)
    work()
    following = season.next_season()
    assert (following.is_open, following.starts_at) == (True, start + 8 * DAY)
