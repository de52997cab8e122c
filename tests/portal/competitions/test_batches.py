"""Long work is done in short transactions, long lists are paged, and sizes have limits."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.utils import timezone

from portal.clubs.services.founding import found_club
from portal.competitions.algorithms.tables import meetings
from portal.competitions.formats import round_robin, swiss
from portal.competitions.models import Competition
from portal.competitions.services import entries, moderation, setup
from portal.competitions.services.cancelling import cancel, restore
from portal.competitions.services.lifecycle import advance
from portal.competitions.services.roster import enter_roster
from portal.competitions.services.steps.batches import Batch
from portal.core import ratelimit
from portal.core.exceptions import Conflict
from portal.matches.models import Match
from tests.portal.competitions.playing import in_play, names, notices, play_round, player, rule


@pytest.fixture
def small_batches(monkeypatch):
    """Two tables to a transaction, and a request does only its first."""
    monkeypatch.setattr("portal.competitions.services.lifecycle.Batch", lambda: Batch(budget=20))
    monkeypatch.setattr(
        "portal.competitions.services.steps.batches.Batch", lambda **kept: Batch(20, **kept)
    )
    monkeypatch.setattr("portal.competitions.services.lifecycle.BATCHES_IN_A_REQUEST", 0)


def open_tables():
    return Match.objects.under_way().count()


def test_a_season_opens_a_few_tables_at_a_time_and_shows_how_far_it_is(make, client, small_batches):
    league = make("league", 6, seats=2, division_size=3, promoted=1)
    counts, shown = [open_tables()], ""
    while league.due_at <= timezone.now():
        shown += client.get(league.get_absolute_url()).text
        advance(league, 1)
        counts.append(open_tables())
    assert counts[-1] == 6
    assert all(after - before <= 2 for before, after in pairwise(counts))
    assert "of 6 tables opened" in shown
    assert len(notices("p1")) == 1


def test_the_sweep_finishes_a_start_a_pause_a_cancellation_and_its_undoing(
    make, olive, work, small_batches
):
    league = make("league", 4, seats=2)
    work()
    moderation.pause(league, olive)
    work()
    assert Match.objects.filter(paused=True).count() == 6
    cancel(league, olive)
    assert open_tables() == 5
    work()
    assert open_tables() == 0
    restore(league, olive)
    work()
    assert Match.objects.under_way().filter(paused=False).count() == 6


def test_a_backlog_is_left_to_the_task_with_the_lease_until_that_runs_out(
    make, clock, work, small_batches
):
    league = make("league", 4, seats=2)
    before, lease = open_tables(), timezone.now() + timedelta(seconds=15)
    Competition.objects.update(busy_until=lease, due_at=lease)
    advance(league)
    assert open_tables() == before < 6
    clock.move_to(lease)
    work()
    assert open_tables() == 6


def test_a_withdrawal_while_a_round_robin_is_being_planned_leaves_a_whole_one(
    make, olive, small_batches
):
    cup = make("round_robin", guests=10, seats=2)
    assert 0 < cup.rounds.count() < 9
    entries.withdraw(cup, olive, player("g1"))
    advance(cup)
    met = meetings(names(game) for game in cup.fixtures.listed())
    assert (len(met), set(met.values())) == (36, {1})


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", ["swiss", "round_robin"])
def test_a_large_field_is_paired_outside_any_transaction(make, monkeypatch, kind):
    locked = []

    def watched(function):
        return lambda *args: locked.append(connection.in_atomic_block) or function(*args)

    monkeypatch.setattr(swiss, "QUICKLY_PAIRED", 3)
    monkeypatch.setattr(round_robin, "QUICKLY_SEATED", 3)
    monkeypatch.setattr(round_robin, "round_robin", watched(round_robin.round_robin))
    monkeypatch.setattr(swiss, "pair_round", watched(swiss.pair_round))
    cup = make(kind, guests=4, seats=2)
    assert (len(in_play(cup)), locked) == (2, [False])


def test_too_many_games_are_refused_before_any_is_planned(make, olive):
    league = make("league", guests=512, start=False, seats=2, division_size=24, cycles=4)
    with pytest.raises(Conflict, match=r"22,816 games, and the limit is 4,000\. Choose smaller"):
        setup.start_now(league, olive)
    league.refresh_from_db()
    assert league.is_open
    assert not league.entries.seeded().exists()


def test_a_set_start_that_would_open_too_many_games_at_once_waits(make, clock, work, monkeypatch):
    monkeypatch.setattr("portal.competitions.formats.league.MOST_AT_ONCE", 2)
    starts_at = timezone.now() + timedelta(hours=1)
    league = make("league", 4, seats=2, starts_at=starts_at, start=False)
    clock.move_to(starts_at)
    work()
    league.refresh_from_db()
    assert (league.status, league.starts_at) == ("open", None)
    assert "Choose 2 waves or more. It waits for an organiser" in notices("olive")[-1]


def test_an_organisers_leagues_of_bots_share_the_limit_on_tables(make, olive, clock, monkeypatch):
    monkeypatch.setattr(ratelimit, "BOTS_TABLES", ratelimit.RateLimit("tables", 2, 60))
    terms = {"kind": "league", "game": "pollinators", "seats": 2, "allow_bots": True}
    leagues = []
    for roster in ("bot:easy\nbot:random\nbot:hard", "bot:easy\nbot:random\nolive"):
        league = setup.create_competition(found_club(olive, name="Bots"), olive, name="L", **terms)
        enter_roster(league, olive, roster=roster)
        setup.start_now(league, olive)
        leagues.append(league)
    bots, mixed = leagues
    assert len(in_play(bots)) == 2
    assert ["olive" in names(game) for game in in_play(mixed)] == [True, True]

    rule(in_play(bots)[0])
    assert len(in_play(bots)) == 2
    play_round(bots)
    clock.shift(10)
    assert mixed.due_at <= timezone.now()
    advance(mixed)
    assert len(in_play(mixed)) == 3


def test_long_lists_are_paged(make, client):
    league = make("league", guests=26, seats=2, division_size=13)
    games = f"{league.get_absolute_url()}games/"
    assert [len(client.get(games, {"page": n}).context["page"]) for n in (1, 2, 3)] == [60, 60, 36]
    page = client.get(games, {"division": 2}).context["page"]
    assert (page.paginator.count, {game.division for game in page}) == (78, {2})
    crosstable = client.get(f"{league.get_absolute_url()}crosstable/", {"division": 2}).context
    assert (crosstable["table"].name, len(crosstable["rows"])) == ("Division 2", 13)


def test_a_round_with_too_many_open_tables_is_not_paired_again(make, olive, monkeypatch):
    monkeypatch.setattr("portal.competitions.services.steps.pairings.MOST_CALLED_OFF", 1)
    cup = make("swiss", 4, seats=2)
    matches = [game.match_id for game in in_play(cup)]
    with pytest.raises(Conflict, match="more than 1 of its online tables"):
        moderation.redraw(cup, olive)
    assert [game.match_id for game in in_play(cup)] == matches
