from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from portal.accounts.services.holidays import end_holiday, start_holiday
from portal.clubs.services import bans, founding, membership
from portal.core.exceptions import Conflict
from portal.matches.models import Match, Seat
from portal.matches.services import leaving, moderation
from portal.matches.time_controls import CLOCK_PRESETS
from portal.ratings.models import Rating, RatingList
from portal.seeks.models import Seek
from portal.seeks.queries import open_seeks
from portal.seeks.services import pairing, requests
from portal.social import services as social
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.racing import together

URL = "/api/v1/seeks/"
DAYS = {"kind": "days", "bank": 259200, "increment": 43200}
BODY = {"game": "pollinators", "seats": 2, "rated": True, "clock": DAYS}
LIVE = CLOCK_PRESETS["live"]


def ask(player, **fields):
    usual = {"game": "pollinators", "seats": 2, "clock": CLOCK_PRESETS["days"]}
    return requests.make_seek(player, **usual | fields)


def rate(player, value):
    site = RatingList.objects.get_or_create(game="pollinators", pool="site")[0]
    Rating.objects.create(list=site, player=player, value=value, last_played=timezone.now())


def names(match):
    return sorted(seat.player.name for seat in match.seats.all())


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))


def test_two_requests_start_a_game_days_apart_and_both_are_told(api, ann, bo, work):
    first = api(ann).post(URL, BODY)
    assert (first.status_code, first.json()["status"]) == (201, "waiting")
    with later(days=5):
        work()
        second = api(bo).post(URL, BODY).json()
    match = api(ann).get(f"/api/v1/matches/{second['match']}/").json()
    assert (match["status"], match["seats"], match["rated"]) == ("playing", ["ann", "bo"], True)
    assert match["clock"] == DAYS | {"paused": False}
    assert api(ann).get(f"{URL}{first.json()['id']}/").json()["match"] == match["id"]
    assert api(ann).get(URL).json()["results"] == []
    for player, rival in ((ann, bo), (bo, ann)):
        told = player.user.notices.get(kind="seeks.matched")
        assert str(told) == f"Your game of Pollinators with {rival} has begun."


@pytest.mark.parametrize(
    "other",
    [{"game": "rosalie"}, {"seats": 3}, {"rated": True}, {"clock": None}, {"min_rating": 1501}],
)
def test_different_terms_do_not_meet(ann, bo, other):
    ask(ann)
    ask(bo, **other)
    assert pairing.match_waiting() == Match.objects.count() == 0


def test_the_closest_rating_is_chosen(ann, bo, cy):
    rate(ann, 1300)
    rate(bo, 1550)
    ask(ann, max_rating=1500)
    ask(bo)
    assert names(ask(cy).match) == ["bo", "cy"]


def test_waiting_requests_meet_once_nothing_keeps_them_apart(ann, bo, work):
    social.block(ann, "bo")
    start_holiday(ann, 3)
    ask(ann)
    ask(bo)
    assert not open_seeks(bo)
    social.unblock(ann, "bo")
    work()
    assert not Match.objects.exists()
    end_holiday(ann)
    social.block(bo, "ann")
    work()
    assert not Match.objects.exists()
    social.unblock(bo, "ann")
    work()
    assert names(Match.objects.get()) == ["ann", "bo"]


def test_a_program_is_not_matched_with_a_person(ann, person):
    ask(person("robot", is_bot=True))
    assert ask(ann).match is None
    assert pairing.match_waiting() == 0


def test_a_club_request_is_for_members_and_ends_with_a_ban(api, ann, bo, cy):
    club = founding.found_club(ann, name="Thorns", open=True)
    membership.join_club(club, bo)
    assert api(cy).post(URL, BODY | {"club": club.slug}).status_code == 403
    ask(ann, club=club)
    assert not open_seeks(cy)
    assert ask(cy).match is None
    match = ask(bo, club=club).match
    assert (names(match), match.club) == (["ann", "bo"], club)
    ask(bo, club=club, seats=3)
    bans.ban(club, ann, "bo")
    assert not bo.seeks.exists()


def test_a_live_request_lasts_only_while_it_is_watched(api, ann, bo, work):
    seek, client = ask(ann, clock=LIVE), api(ann)
    with later(seconds=40):
        assert ask(bo, clock=LIVE).match is None
        assert client.get(f"{URL}{seek.public_id}/").json()["offers_bots"]
        work()
        assert names(Match.objects.get()) == ["ann", "bo"]
    ask(ann, clock=LIVE, seats=3)
    with later(minutes=10):
        work()
    assert not Seek.objects.standing().exists()


def test_bots_can_take_the_other_seats(api, ann):
    seek = ask(ann, clock=LIVE, seats=3)
    assert not seek.offers_bots
    url = f"{URL}{seek.public_id}/bots/"
    assert api(ann).post(url, {"level": "easy"}).json()["status"] == "matched"
    assert api(ann).post(url, {"level": "easy"}).status_code == 409
    assert names(Match.objects.get()) == ["ann", "bot:easy", "bot:easy"]


def test_a_renewing_request_keeps_its_player_in_games_until_a_timeout(ann, bo, work):
    ask(ann, keep=2)
    assert ask(bo, keep=3).status == "waiting"
    work()
    assert Match.objects.count() == 2
    moderation.end_by_ruling(Match.objects.first().pk, [1, 2])
    work()
    assert (Match.objects.count(), Match.objects.under_way().count()) == (3, 2)
    seat = Seat.objects.filter(waited=True).first()
    Seat.objects.filter(pk=seat.pk).update(deadline=-1)
    leaving.check_clocks(seat.match_id)
    moderation.end_by_ruling(seat.match_id, [1, 2])
    work()
    assert Match.objects.count() == 3
    assert Seek.objects.get().player != seat.player
    assert seat.player.user.notices.filter(kind="seeks.stopped").count() == 1


def test_aborting_a_game_stops_the_renewal(ann, bo, work):
    ask(ann, keep=1)
    leaving.resign(ask(bo, keep=1).match.pk, bo)
    work()
    assert (Match.objects.count(), Seek.objects.get().player) == (1, ann)


def test_a_request_ends_when_its_player_stays_away(ann, work):
    ask(ann)
    with later(days=15):
        work()
    assert not Seek.objects.exists()
    assert "away for 14 days" in str(ann.user.notices.get())


def test_sending_it_twice_makes_one_request_which_can_be_changed_and_withdrawn(api, ann):
    client = api(ann)
    [public_id] = {client.post(URL, BODY).json()["id"] for _ in range(2)}
    changed = client.patch(f"{URL}{public_id}/", {"max_rating": 1600}).json()
    assert (changed["max_rating"], changed["rated"], changed["clock"]) == (1600, True, DAYS)
    assert client.patch(f"{URL}{public_id}/", {"clock": {"bank": 5}}).status_code == 400
    assert client.delete(f"{URL}{public_id}/").status_code == 204
    assert not Seek.objects.exists()


@pytest.mark.parametrize(
    "wrong",
    [
        {"seats": 1},
        {"seats": 9},
        {"min_rating": 1600, "max_rating": 1400},
        {"keep": 2, "clock": {"kind": "live", "bank": 300}},
        {"clock": {"kind": "days", "bank": 5}},
    ],
)
def test_an_impossible_request_is_refused(api, ann, wrong):
    assert api(ann).post(URL, BODY | wrong).status_code == 400
    assert not Seek.objects.exists()


def test_accepting_plays_that_player_and_only_the_first_to_accept(ann, bo, cy, person):
    rate(ann, 1900)
    chosen = ask(ann)
    ask(bo, max_rating=1600)
    assert names(requests.accept(chosen.public_id, cy).match) == ["ann", "cy"]
    late = person("di")
    with pytest.raises(Conflict):
        requests.accept(chosen.public_id, late)
    with pytest.raises(Conflict, match="has begun"):
        requests.withdraw(chosen)
    assert not late.seeks.exists()


@pytest.mark.parametrize("seats", [2, 3])
def test_accepting_leaves_ones_own_request_as_it_was(ann, bo, seats):
    own = ask(bo, seats=seats, keep=2, min_rating=1800)
    accepted = requests.accept(ask(ann, seats=seats).public_id, bo)
    assert accepted.fulfilled == (seats == 2)
    kept = bo.seeks.standing().get()
    assert (kept, kept.keep, kept.min_rating) == (own, 2, 1800)


def test_it_is_in_the_download_and_goes_with_the_account(ann):
    ask(ann)
    assert personal_data(ann.user)["seeks"][0]["seats"] == 2
    delete_account(ann.user)
    assert not Seek.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_requests_made_at_once_each_get_one_seat(person):
    players = [person(f"player{n}") for n in range(4)]
    together(*(lambda each=each: ask(each) for each in players), pairing.match_waiting)
    pairing.match_waiting()
    assert sorted(Seat.objects.values_list("player", flat=True)) == [each.pk for each in players]
