from datetime import timedelta

import pytest
from django.utils import timezone

from bots import analysis
from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Forbidden, TooSoon
from portal.core.tasks.leases import background_slots
from portal.matches.services import bot_queue
from portal.records.models import Placing, Replay
from portal.records.replays import pack_replay, unpack_moves
from portal.records.services import hide_records, overrule_record
from portal.review.models import Review
from portal.review.queries.games import played_game
from portal.review.queries.turns import turns_of
from portal.review.services import reviews
from tests.portal.playing import record, start, step
from tests.portal.review.reviewing import QuickReviewer, finished


def route(played):
    return f"/api/v1/records/{played.public_id}/review/"


def page(played):
    return f"/records/{played.public_id}/review/"


def test_a_review_is_made_on_request_and_kept(api, ann, bo, quick, work):
    played = finished(ann, bo)
    work()
    assert api().get(route(played)).json() == {"status": "none", "reason": None, "seats": []}
    assert api().post(route(played)).status_code == 401

    assert api(ann).post(route(played)).json()["status"] == "pending"
    work()

    review = api().get(route(played)).json()
    assert review["status"] == "ready"
    moves = unpack_moves(played.replay)
    for seat, placing in zip(review["seats"], played.placings.all(), strict=True):
        decisions = seat["decisions"]
        assert seat["points_lost"] == 10
        explained = seat["expected"] - seat["points_lost"] + seat["luck"]
        assert explained + seat["unexplained"] == seat["score"] == placing.score
        assert seat["costliest"] == [decisions[4]["at"], decisions[3]["at"]]
        assert all(moves[d["at"]] == (seat["seat"], d["played"][0]) for d in decisions)
        assert decisions[0]["reason"] == "ann could have planted."

    assert api(bo).post(route(played)).json() == review
    assert [row["status"] for row in api(ann).get("/api/v1/me/reviews/").json()["results"]] == [
        "ready"
    ]
    assert api(bo).get("/api/v1/me/reviews/").json()["results"] == []


@pytest.mark.parametrize("table", [("pollinators", "bot:easy"), ("rosalie",)])
def test_the_real_analysis_judges_a_decision_whose_turns_can_be_shown(ann, table):
    played = finished(ann, *table[1:], game=table[0])

    progress = played_game(played).judge(0, [], seconds=0)

    (decision,) = progress.decisions
    assert progress.total > 1
    turns = turns_of(played, 0, decision)
    assert [len(turns[turn]) for turn in ("played", "best")] == [
        len(decision[turn]) for turn in ("played", "best")
    ]
    assert all(each["label"] for each in turns["best"])


def test_a_review_shows_as_it_progresses_with_the_askers_seat_first(
    api, ann, bo, quick, monkeypatch, browser_of
):
    monkeypatch.setattr(reviews, "TIME_SLICE", 0)
    played, browser = finished(ann, bo), browser_of(bo)
    assert "waiting its turn" in browser.post(page(played), follow=True).text

    for _ in range(2):
        assert reviews.judge_next()

    first, second = api().get(route(played)).json()["seats"]
    assert (first["decisions"], len(second["decisions"]), second["total"]) == ([], 2, 5)
    assert "Judged 2 of 5 decisions" in browser.get(page(played)).text
    assert "HX-Refresh" not in browser.get(page(played), HTTP_HX_REQUEST="true").headers

    for _ in range(3):
        reviews.judge_next()

    assert browser.get(page(played), HTTP_HX_REQUEST="true").headers["HX-Refresh"] == "true"
    text = browser.get(page(played)).text
    assert text.index("Cost about 4 points") < text.index("Cost about 3 points")
    assert "Cost about 2 points" not in text
    assert api().get(route(played)).json()["status"] == "pending"


def test_work_that_is_done_twice_is_stored_once(ann, bo, quick):
    played = finished(ann, bo)
    reviews.request_review(played, ann)
    one, twin = reviews.pending_seats().first(), reviews.pending_seats().first()

    reviews._judge(one)
    reviews._judge(twin)

    assert ann.puzzles.count() == 2


def test_a_review_waits_for_every_bot_that_a_person_waits_for(ann, bo, quick):
    reviews.request_review(finished(ann, bo), ann)
    match = start(bo, "bot:easy")
    while not bot_queue.waiting_tables():
        step(match, 0)

    assert not reviews.judge_next()

    bot_queue.waiting_tables()[0].lease.acquire()  # Another worker has taken the table up.
    assert reviews.judge_next()


def test_a_review_gets_the_next_slot_ahead_of_work_that_nobody_watches(ann, bo, quick):
    reviews.request_review(finished(ann, bo), ann)
    slot = background_slots.acquire()
    assert not reviews.judge_next()
    slot.release()

    assert background_slots.acquire() is None
    assert reviews.judge_next()
    assert background_slots.acquire()


def test_accounts_take_turns_and_bots_seats_come_last(ann, bo, quick):
    games = [finished(player, "bot:easy") for player in (ann, ann, bo)]
    for played in games:
        reviews.request_review(played, played.placings.first().player)

    served = []
    while seat := reviews.pending_seats().first():
        served.append((games.index(seat.review.record), seat.seat))
        reviews.judge_next()

    assert served[:3] == [(0, 0), (2, 0), (1, 0)]
    assert {seat for _, seat in served[3:]} == {1}


def test_each_account_may_ask_for_only_so_many(ann, bo, monkeypatch):
    monkeypatch.setattr(ratelimit, "REVIEWS", ratelimit.RateLimit("reviews", 1, 10**9))
    first, second = finished(ann, bo), finished(ann, bo)
    with ratelimit.for_client("203.0.113.7"):
        reviews.request_review(first, ann)
        reviews.request_review(first, ann)
        with pytest.raises(TooSoon):
            reviews.request_review(second, ann)
        reviews.request_review(second, bo)


def test_a_visitor_may_review_only_their_own_game(ann, bo):
    visitor = Player.objects.create_unregistered(Player.Kind.VISITOR, "Visitor")
    reviews.request_review(finished(visitor, "bot:easy"), visitor)
    with pytest.raises(Forbidden):
        reviews.request_review(finished(ann, bo), visitor)
    assert Review.objects.count() == 1


def test_nothing_opens_before_the_seed_does(api, ann, bo, cy, reviewed, browser_of):
    played = reviewed(finished(ann, bo))
    hide_records([played], timezone.now() + timedelta(hours=1))
    retry = (f"/api/v1/records/{played.public_id}/retry/", {"seat": 0, "at": 0})

    for player, status in ((ann, 403), (cy, 404)):
        client = api(player)
        answers = [client.get(route(played)), client.post(route(played)), client.post(*retry)]
        assert [answer.status_code for answer in answers] == [status] * 3
    assert api(ann).get("/api/v1/puzzles/").json()["results"] == []
    text = browser_of(ann).get(page(played), {"seat": 0, "at": 0}).text
    assert "still playing this deal" in text
    assert "table-data" not in text


def test_a_game_without_moves_says_why_it_has_no_review(api, ann, bo, client):
    played = record(ann, bo)
    answer = api(ann).post(route(played)).json()
    assert (answer["status"], Review.objects.count()) == ("unavailable", 0)
    assert answer["reason"] in client.get(page(played)).text


@pytest.mark.parametrize("damage", ["move 2 is no longer legal", "no longer lead to the same"])
def test_a_game_that_no_longer_replays_says_so(api, ann, bo, reviewed, client, damage):
    played = finished(ann, bo)
    if "legal" in damage:
        moves = unpack_moves(played.replay)
        changed = pack_replay([moves[0], (0, "fly"), *moves[1:]], [])
        Replay.objects.filter(record=played).update(moves=changed.moves)
    else:
        Placing.objects.filter(record=played, seat=1).update(score=999)

    answer = api().get(route(reviewed(played))).json()

    assert answer["status"] == "unavailable"
    assert damage in answer["reason"]
    assert damage in client.get(page(played)).text
    refused = api(ann).post(f"/api/v1/records/{played.public_id}/retry/", {"seat": 0, "at": 0})
    assert (refused.status_code, refused.json()["code"]) == (409, "unavailable")


def test_a_result_that_an_organiser_overruled_is_reviewed_as_played(api, ann, bo, reviewed):
    played = finished(ann, bo)
    placings = list(played.placings.all())
    placings[0].score = 999
    overrule_record(played, placings)
    assert api().get(route(reviewed(played))).json()["status"] == "ready"


def test_a_review_that_breaks_down_can_be_asked_for_again(api, ann, bo, monkeypatch, work):
    monkeypatch.setattr(analysis, "Reviewer", None)
    played = finished(ann, bo)
    api(ann).post(route(played))
    work()
    assert api().get(route(played)).json()["reason"] == reviews.BROKE_DOWN

    monkeypatch.setattr(analysis, "Reviewer", QuickReviewer)
    api(ann).post(route(played))
    work()
    assert api().get(route(played)).json()["status"] == "ready"


def test_the_pages_of_a_review(ann, bo, reviewed, client):
    played = reviewed(finished(ann, bo))
    at = played.review.seats.get(seat=1).decisions[3]["at"]

    overview = client.get(page(played), {"seat": 1, "graph": "chance", "at": "nonsense"})
    assert "Review of bo" in overview.text
    assert overview.context["chart"].series[0].values[:2] == [50, 50]
    assert len(overview.context["chart"].dots()) == 5

    shown = client.get(page(played), {"seat": 1, "at": at}).context
    assert shown["table"]["view"] == played_game(played).position(at).view(1)
    assert shown["later"]["at"] > at > shown["earlier"]["at"]
