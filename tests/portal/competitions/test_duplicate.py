from datetime import timedelta
from fractions import Fraction

import pytest

import bots
from games import get_game
from portal.competitions.models import Attempt, Competition, Deal
from portal.competitions.queries import trophies
from portal.competitions.services import cancelling, deals, entries, moderation
from portal.competitions.services.steps import batches
from portal.core.exceptions import Conflict, Refusal
from portal.matches.models import Match
from portal.matches.services import bot_queue, leaving
from portal.ratings.models import Rating
from portal.records.exports import export_record, verify
from portal.records.services import void_records
from portal.solo.models import Best
from portal.stats.models import Appearance
from portal.usersettings.queries import personal_data
from tests.portal.competitions.duplicates import attempt, close_now, finish, play_deal
from tests.portal.competitions.playing import filled_in, log, notices, order, player, points
from tests.portal.playing import reread, start

WEEK = timedelta(days=7)
FIRST, SECOND = (each.id for each in get_game("rosalie").characters[:2])


@pytest.fixture
def season(make, clock):
    def make_season(players=3, **settings):
        return make("duplicate", players, game="rosalie", **{"repeats": False} | settings)

    return make_season


@pytest.fixture
def wait(clock, work):
    def pass_time(span=WEEK):
        clock.shift(span)
        work()

    return pass_time


def test_everyone_gets_one_attempt_at_the_same_game(api, olive, club, ann, bo, cy):
    asked = {"club": club.slug, "kind": "duplicate", "game": "rosalie", "name": "Deals"}
    asked |= {"seats": 1, "round_count": 2, "characters": [SECOND], "rated": True}
    made = api(olive).post("/api/v1/competitions/", asked).json()
    assert (made["rated"], made["round_length"], made["dropped"]) == (
        False,
        WEEK.total_seconds(),
        0,
    )
    here = f"/api/v1/competitions/{made['id']}/"
    for each in (ann, bo):
        api(each).post(f"{here}enter/")
    assert api(ann).post(f"{here}play/").status_code == 409
    api(olive).post(f"{here}start/")
    assert api(cy).post(f"{here}play/").status_code == 403

    hers, his = (api(each).post(f"{here}play/").json() for each in (ann, bo))
    assert hers["id"] != his["id"]
    assert (hers["view"], hers["seed_hash"]) == (his["view"], his["seed_hash"])
    assert (hers["view"]["estates"][0]["character"], hers["seed"]) == (SECOND, None)
    assert api(ann).post(f"{here}play/").json()["id"] == hers["id"]

    api(ann).post(f"/api/v1/matches/{hers['id']}/resign/")
    api(ann).post(f"{here}withdraw/")
    api(ann).post(f"{here}enter/")
    again = api(ann).post(f"{here}play/").json()
    assert (again["id"], again["status"]) == (hers["id"], "aborted")


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"game": "pollinators"}, "has no solo game"),
        ({"seats": 2}, "from 1 to 1"),
        ({"over_the_table": True}, "played online"),
        ({"round_count": 31}, "deals must be from 1 to 30"),
        ({"round_count": 3, "dropped": 3}, "dropped must be from 0 to 2"),
        ({"characters": ["nobody"]}, "not one of the available"),
        ({"characters": 7}, "list"),
        ({"clock": {"kind": "days", "bank": 86400}}, "no clock"),
    ],
)
def test_settings_that_cannot_work_are_refused(api, olive, club, settings, why):
    asked = {"club": club.slug, "kind": "duplicate", "game": "rosalie", "name": "Deals"}
    answer = api(olive).post("/api/v1/competitions/", asked | settings)
    assert (answer.status_code, why in answer.text) == (400, True), answer.text


def test_a_season_is_scored_by_matchpoints_and_gives_trophies_but_no_elo(season, wait):
    cup = season(4, round_count=3, dropped=1, characters=[FIRST, SECOND])
    play_deal(cup, p1=200, p2=150, p3=150)
    assert set(points(cup).values()) == {0}
    wait()
    assert points(cup) == {"p1": 100, "p2": 50, "p3": 50, "p4": 0}
    assert "Cup, season 1: You came 2nd of 4 in deal 1, with 50%." in notices("p2")
    unfinished = play_deal(cup, p1=None, p2=90, p3=80, p4=-5)["p1"]
    wait()
    assert reread(unfinished).match.status == "aborted"
    play_deal(cup, p1=10, p2=30, p3=20, p4=40)
    wait()
    third = Fraction(100, 3)
    assert points(cup) == {"p2": 50 + third, "p4": 2 * third, "p3": 25 + third, "p1": 50}
    assert (order(cup), cup.status) == (["p2", "p4", "p3", "p1"], "finished")
    assert [each.character for each in cup.deals.all()] == [FIRST, SECOND, FIRST]
    assert [str(each) for each in trophies.podium(cup)] == ["p2", "p4", "p3"]
    assert not Rating.objects.exists()
    assert not Best.objects.exists()
    assert Appearance.objects.filter(player=player("p2")).count() == 3
    downloaded = personal_data(player("p1").user)["duplicate_deals"]
    assert [(row["deal"], row["score"]) for row in downloaded] == [(1, 200), (2, None), (3, 10)]


def test_a_player_who_met_no_rival_gets_no_trophy(season, wait):
    cup = season(2, round_count=1)
    play_deal(cup, p1=200)
    wait()
    assert (order(cup), trophies.podium(cup)) == (["p1", "p2"], [])


def test_absentees_drop_out_and_the_others_go_on_to_the_next_season(season, wait):
    cup = season(round_count=3, repeats=True)
    for _ in range(2):
        play_deal(cup, p1=200, p2=100)
        wait(WEEK - timedelta(hours=1))
        wait(timedelta(hours=1))
    assert sum("Finish your game" in text for text in notices("p3")) == 2
    assert not any("Finish your game" in text for text in notices("p1"))
    assert "Dropped out, after missing 2 deals running: p3." in log(cup)
    wait()
    wait(0)
    following = cup.next_season()
    assert (following.status, order(following)) == ("running", ["p1", "p2"])
    assert following.deals.get().character not in cup.deals.values_list("character", flat=True)
    entries.enter(following, player("p3"))
    assert attempt(following, player("p3")).status == "playing"


def test_a_season_that_nobody_plays_is_the_last(season, wait):
    cup = season(round_count=1, repeats=True)
    wait()
    assert cup.next_season() is None


def test_a_pause_an_extension_and_an_outage_keep_the_deal_open(season, olive, clock, work, wait):
    cup = season()
    record, due = play_deal(cup, p1=200)["p1"].record, cup.deals.get().closes_at
    moderation.pause(cup, olive)
    wait(2 * WEEK)
    moderation.resume(cup, olive)
    moderation.extend(cup, olive, by=WEEK)
    clock.outage(4 * WEEK)
    record.refresh_from_db()
    assert record.is_hidden
    work()
    deal = cup.deals.get()
    assert not deal.is_closed
    assert abs(deal.closes_at - due - 7 * WEEK) < timedelta(minutes=5)


def test_closing_twice_closes_one_deal_and_takes_as_many_batches_as_it_needs(
    season, olive, monkeypatch
):
    cup = season(4)
    games = play_deal(cup, p1=None, p2=None, p3=None, p4=50)
    monkeypatch.setattr(batches.Batch, "some", lambda batch, rows, cost: one_a_batch(batch, rows))
    assert close_now(cup, olive).is_closed
    assert [reread(each).match.status for each in games.values()] == [*["aborted"] * 3, "finished"]
    with pytest.raises(Conflict, match="Deal 1 is not open"):
        deals.close_deal(cup, olive, deal=1)
    assert cup.deals.open().get().number == 2


def one_a_batch(batch, rows):
    return [row for row in rows[:2] if batch.take(batches.BUDGET)]


def test_cancelling_discards_the_open_deal_and_restoring_deals_another(season, olive):
    cup = season()
    games, seed = play_deal(cup, p1=200, p2=None), cup.deals.get().seed
    cancelling.cancel(cup, olive)
    assert not Match.objects.under_way().exists()
    assert reread(games["p1"]).match.record.revealed_seed == seed
    cancelling.restore(cup, olive)
    assert (cup.deals.get().number, cup.deals.get().seed != seed) == (1, True)
    assert attempt(cup, player("p2")) != games["p2"]


def test_a_voided_game_scores_nothing_and_the_trophies_follow(season, olive, organiser, work):
    cup = season(round_count=1)
    games = play_deal(cup, p1=200, p2=150, p3=100)
    with pytest.raises(Conflict, match="has not closed"):
        deals.void_attempt(cup, olive, deal=1, player="p1")
    close_now(cup, olive)
    actions = f"{cup.get_absolute_url()}organise/"
    organiser.post(f"{actions}void-attempt/", {"deal": 1, "player": "p1"})
    assert points(cup) == {"p2": 100, "p3": 50, "p1": 0}
    assert [str(each) for each in trophies.podium(cup)] == ["p2", "p3"]
    organiser.post(f"{actions}restore-attempt/", {"deal": 1, "player": "p1"})
    void_records([games["p2"].record], "Cheating")
    work()
    assert [str(each) for each in trophies.podium(cup)] == ["p1", "p3"]
    assert trophies.podium(cup)[1].rank == 2


def test_the_par_game_begins_with_the_first_attempt_and_waits_behind_people(season, ann):
    cup = season()
    assert not Match.objects.exists()
    deals.play(cup, player("p1"))
    deals.play(cup, player("p2"))
    par = cup.deals.get().par
    assert par.seats.get().player.level == bots.levels("rosalie")[-1]
    with_a_person = start(ann, "bot:easy", game="rosalie")
    assert [each.match_id for each in bot_queue.waiting_tables()] == [with_a_person.pk, par.pk]


def test_a_closed_deal_sets_real_games_side_by_side(season, olive, work, monkeypatch, client, api):
    monkeypatch.setattr(bots, "levels", lambda game: ("random",))
    cup = season(1, allow_bots=True)
    entries.add_entrant(cup, olive, player="bot:random")
    leaving.resign(deals.play(cup, player("p1")).pk, player("p1"))
    work()
    deal = close_now(cup, olive)
    par = Match.objects.get(par_of=deal).record
    assert verify(export_record(par)) == []
    assert par.placings.get().character == deal.character
    page = client.get(deal.get_absolute_url()).text
    assert "did not finish" in page
    assert "played the same way throughout" in page  # A bot's choices follow from the seed.
    here = f"/api/v1/competitions/{cup.public_id}/deals/"
    closed, opened = api().get(here).json()["results"]
    assert (closed["seed"], closed["par"]["record"]) == (deal.seed, par.public_id)
    assert (opened["seed"], opened["par"]) == (None, None)
    first, _ = api().get(f"{here}1/results/").json()["results"]
    assert (first["percent"], first["progress"]) == (100, par.placings.get().progress)
    assert api().get(f"{here}1/parting/").json()["second"] == par.public_id
    assert api().get(f"{here}1/parting/?first=unknown").status_code == 400
    assert api().get(f"{here}2/results/").json()["code"] == "sealed"


def test_it_is_set_up_and_played_from_the_pages(organiser, club, ann):
    new = f"{club.get_absolute_url()}competitions/new/?kind=duplicate&game="
    assert "has no solo game" in organiser.get(f"{new}pollinators").text
    data = filled_in(organiser.get(f"{new}rosalie"))
    data |= {"name": "Deals", "characters": [FIRST], "quorum": 1, "option_first_game": "on"}
    here = organiser.post(f"{new}rosalie", data).url
    assert "Starts once 1 player has entered" in organiser.get(here).text
    table = organiser.post(f"{here}play/").url
    match = Attempt.objects.get().match
    assert table == match.get_absolute_url()
    assert set(match.options) == {"first_game", "random_characters"}
    assert "Continue your game" in organiser.get(here).text
    finish(match, 123)
    assert "<strong>123</strong>" in organiser.get(here).text
    changed = filled_in(organiser.get(f"{here}organise/settings/")) | {"round_length_0": 3}
    organiser.post(f"{here}organise/settings/", changed)
    assert Competition.objects.get().round_length == timedelta(days=3)
    organiser.post(f"{here}organise/close-deal/", {"deal": 1})
    assert "50.0%" in organiser.get(Deal.objects.first().get_absolute_url()).text
    for tab in ("", "deals/", "games/", "crosstable/", "rules/", "log/", "organise/", "print/"):
        assert organiser.get(here + tab).status_code == 200, tab


def test_only_duplicate_has_a_deal_to_play(make, ann):
    cup = make("swiss", start=False)
    with pytest.raises(Refusal, match="has no deals"):
        deals.enter_and_play(cup, ann)
    assert not cup.entries.exists()
