from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail
from django.db import connection

from portal.competitions.algorithms.tables import meetings
from portal.competitions.queries.rankings import rankings
from portal.competitions.queries.trophies import podiums
from portal.competitions.services import cancelling, entries, setup
from portal.competitions.tasks import advance_competition
from portal.core.exceptions import Conflict
from portal.matches.models import Match
from portal.matches.services.leaving import resign
from portal.ratings.models import Rating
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
from tests.portal.playing import play_out, record, reread, step
from tests.portal.racing import together

HOUR = timedelta(hours=1)


def test_an_online_round_is_played_counted_and_followed_by_the_next(make, club, work):
    cup = make("swiss", 2, seats=2, round_count=2)
    [first] = in_play(cup)
    assert first.match.options == {"first_seat_starts": True}
    assert notices("p1")[-1].startswith("Cup: Round 1, table 1: you play p2. Finish by")

    result = play_out(first.match, work)

    winner = min(result.placings.all(), key=lambda placing: placing.place).player
    [second] = in_play(cup)
    assert names(second) == names(first)[::-1]
    assert order(cup)[0] == winner.name
    assert Rating.objects.listed("pollinators", club=club).count() == 2
    assert Rating.objects.listed("pollinators").count() == 2


def test_pairings_and_results_are_emailed(make, settings, work):
    settings.HAS_MAIL_SERVER = True
    cup = make("knockout", 2, seats=2)
    player("p1").user.emailaddress_set.create(email="p1@example.org", verified=True)
    play_round(cup)
    work()
    subjects = " ".join(message.subject for message in mail.outbox)
    assert "you play p2" in subjects
    assert "Final: 1st p1, 2nd p2" in subjects


def test_seeding_is_by_rating(make, work):
    cup = make("knockout", 4, seats=2, start=False)
    record(player("p3"), player("p1"))
    work()
    setup.start_now(cup, player("olive"))
    assert [names(fixture) for fixture in in_play(cup)] == [["p3", "p1"], ["p2", "p4"]]


def test_five_at_tables_of_four_share_the_byes_at_five_points(make):
    cup = make("swiss", guests=5, round_count=5)
    play_to_the_end(cup)
    assert [row.standing.byes for row in rankings(cup)[0].rows] == [1] * 5
    assert points(cup)["g1"] == 4 * 10 + 5
    assert cup.status == "finished"


def test_threes_score_ten_five_one(make):
    cup = make("swiss", guests=6, round_count=1)
    play_round(cup)
    assert sorted(points(cup).values()) == [1, 1, 5, 5, 10, 10]


def test_a_final_table_decides_the_top_places(make):
    cup = make("swiss", guests=8, round_count=2, final_table=True)
    play_round(cup)
    play_round(cup)
    before, [final] = order(cup), in_play(cup)
    assert names(final) == before[:4]
    rule(final, 4, 3, 2, 1)
    assert order(cup) == before[3::-1] + before[4:]
    assert [(p.place, p.title) for p in podiums(player(before[3]), None)] == [(1, "Cup")]


def test_a_round_robin_of_sixteen_meets_everyone_once(make):
    cup = make("round_robin", guests=16)
    met = meetings([side.entry_id for side in f.sides.all()] for f in cup.fixtures.listed())
    assert (cup.rounds.count(), len(met), set(met.values())) == (5, 120, {1})


def test_a_knockout_ranks_by_the_round_reached(make):
    cup = make("knockout", guests=8, advance=2)
    assert [names(each) for each in in_play(cup)] == [
        ["g1", "g4", "g5", "g8"],
        ["g2", "g3", "g6", "g7"],
    ]
    rule(in_play(cup)[0], 4, 2, 2, 1)
    play_round(cup)
    assert names(in_play(cup)[0]) == ["g8", "g2", "g3", "g4"]
    play_round(cup)
    assert order(cup) == ["g2", "g3", "g4", "g8", "g5", "g6", "g1", "g7"]


def test_the_waiting_list_fills_a_place_that_comes_free(make):
    cup = make("swiss", 4, capacity=2, start=False)
    entries.withdraw(cup, player("p1"), player("p1"))
    entries.enter(cup, player("p1"))
    assert [(str(entry), entry.status) for entry in cup.entries.in_order()] == [
        ("p2", "entered"),
        ("p3", "entered"),
        ("p4", "waiting"),
        ("p1", "waiting"),
    ]
    assert notices("p3") == ["Cup: A place has come free, and it is yours."]


def test_only_those_who_check_in_play(make, clock, work):
    start = datetime(2027, 3, 1, 18, tzinfo=UTC)
    cup = make("swiss", 3, capacity=2, starts_at=start, check_in=HOUR, start=False)
    user = player("p1").user
    user.time_zone = "Asia/Tokyo"
    user.save()
    with pytest.raises(Conflict, match="Check-in is not open"):
        entries.check_in(cup, player("p1"), player("p1"))
    clock.move_to(start - HOUR)
    work()
    assert notices("p1") == ["Cup: Check in to play, before Tue 02 Mar, 03:00 JST."]
    for name in ("p1", "p3"):
        entries.check_in(cup, player(name), player(name))
    clock.move_to(start)
    work()
    assert sorted(order(cup)) == ["p1", "p3"]


def test_too_few_entrants_postpone_the_start(make, clock, work):
    cup = make("swiss", 1, starts_at=datetime(2027, 3, 1, 18, tzinfo=UTC), start=False)
    clock.shift(7 * HOUR)
    work()
    cup.refresh_from_db()
    assert (cup.status, cup.starts_at, cup.due_at) == ("open", None, None)
    assert "waits for an organiser" in notices("olive")[-1]


def test_the_hour_that_comes_twice_starts_one_round(make, clock, work, settings):
    settings.TIME_ZONE = "Europe/London"
    first_half_past_one = datetime(2027, 10, 31, 0, 30, tzinfo=UTC)
    cup = make("swiss", 4, seats=2, starts_at=first_half_past_one, start=False)
    for moment, tables in ((-HOUR, 0), (0 * HOUR, 2), (HOUR, 2)):
        clock.move_to(first_half_past_one + moment)
        work()
        advance_competition(cup.pk)
        assert Match.objects.count() == tables
    assert len([text for text in notices("p1") if "you play" in text]) == 1


@pytest.mark.django_db(transaction=True)
def test_tasks_that_race_start_a_round_once(make, clock):
    cup = make("swiss", 4, seats=2, starts_at=datetime(2027, 3, 1, 18, tzinfo=UTC), start=False)
    clock.shift(7 * HOUR)
    together(*[lambda: advance_competition(cup.pk)] * 3)
    assert (cup.rounds.count(), Match.objects.count()) == (1, 2)


def test_a_break_announces_the_pairings_before_play_begins(make, clock, work):
    cup = make("swiss", 4, seats=2, round_break=HOUR)
    play_round(cup)
    assert not in_play(cup)
    assert notices("p1")[-1].endswith("Play begins Mon 01 Mar, 13:00 UTC.")
    clock.shift(HOUR)
    work()
    assert len(in_play(cup)) == 2


def test_an_organiser_can_cut_a_break_short(make, olive):
    cup = make("swiss", 4, seats=2, round_break=HOUR)
    play_round(cup)
    setup.start_now(cup, olive)
    assert (len(in_play(cup)), log(cup)[-1]) == (2, "Started round 2 early.")
    with pytest.raises(Conflict, match="has begun"):
        setup.start_now(cup, olive)


def test_players_and_organisers_are_warned_once_of_a_deadline(make, clock, work):
    cup = make("swiss", 4, seats=2, round_length=5 * HOUR, over_the_table=True)
    rule(in_play(cup)[1])
    clock.shift(4 * HOUR)
    work()
    advance_competition(cup.pk)
    assert notices("p1")[1:] == [
        "Cup: Round 1, table 1 has no result yet. Finish by Mon 01 Mar, 17:00 UTC."
    ]
    assert len(notices("p2")) == 2
    assert "The deadline is near for 1 game" in notices("olive")[-1]


def test_someone_who_resigns_earns_nothing_and_the_others_play_on(make, work):
    cup = make("swiss", 3, seats=3, round_count=1)
    [fixture] = in_play(cup)
    resign(fixture.match_id, player("p1"))
    work()
    assert in_play(cup) == [fixture]
    play_out(fixture.match, work)
    assert points(cup)["p1"] == 0
    assert points(cup)["p2"] + points(cup)["p3"] == 15


def test_a_lost_hint_is_made_up_for_by_the_sweep(make, work):
    cup = make("knockout", 2, seats=2)
    resign(in_play(cup)[0].match_id, player("p1"))
    connection.run_on_commit.clear()
    work()
    assert order(cup) == ["p2", "p1"]


def everyone_moves(match):
    while not all(seat.step for seat in reread(match).seats):
        step(match)


@pytest.mark.parametrize(
    ("unfinished", "earned"), [("played_out", [0, 1]), ("shared", [0.5, 0.5]), ("void", [0, 0])]
)
def test_the_stated_rule_settles_a_game_at_its_deadline(make, clock, work, unfinished, earned):
    cup = make("swiss", 2, seats=2, round_count=1, round_length=HOUR, unfinished=unfinished)
    everyone_moves(in_play(cup)[0].match)
    clock.shift(HOUR)
    work()
    assert sorted(points(cup).values()) == earned
    assert "was unfinished at its deadline" in log(cup)[-2]
    assert not Match.objects.under_way().exists()


def test_cancelling_calls_off_the_games_in_play(make, olive):
    cup = make("round_robin", 4, seats=2)
    cancelling.cancel(cup, olive, reason="Flooded")
    assert not Match.objects.under_way().exists()
    assert not cup.fixtures.pending().exists()
    assert notices("p1")[-2:] == ["Cup: It is cancelled.", "Cup: Round 1, table 1: void."]
