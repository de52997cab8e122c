from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

import bots
from engine import Result
from portal.matches.models import Match, Uptime
from portal.matches.services import ending, leaving
from portal.matches.services.locking import locked
from portal.records.services import void_records
from portal.solo.models import Attempt, Challenge
from portal.solo.services import daily
from tests.portal.playing import reread, start
from tests.portal.stats.histories import ROSALIE, A, answer, rows

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(daily, "new_seed", lambda: 0xFEEDFACE)
    monkeypatch.setattr(bots, "levels", lambda game: ("random", "easy"))
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def finish(work, monkeypatch):
    """Ends an attempt with a score. The rules have their own tests, and a whole game is slow."""
    monkeypatch.setattr("portal.matches.tasks.play_one_plan", lambda match_id: False)

    def end(match, score):
        blank = {"breakdown": ({},), "traits": ((),), "positions": (0,), "progress": ((score,),)}
        with locked(match.pk) as table:
            ending.finish(table, Result((score,), (1,), characters=(A,), **blank))
        work(sweep=False)
        return table.match.record

    return end


def stay_up():
    """Make the site have been up since NOON."""
    now = timezone.now()
    Uptime.objects.update(seconds=(now - NOON).total_seconds(), noted_at=now)


def attempt(player):
    return daily.attempt_today(ROSALIE, player)


def test_the_strongest_bot_sets_the_mark_and_is_named(api, client, work):
    assert "easy bot is playing" in client.get("/solo/daily/").text
    work()
    challenge, placing = answer(api(), "solo/daily/"), Match.objects.get().record.placings.get()
    assert (challenge["mark_by"], challenge["mark"]) == ("bot:easy", placing.score)
    assert challenge["character"] == placing.character
    assert "second account" in client.get("/solo/daily/").text


def test_everyone_gets_one_attempt_at_the_same_deal(ann, bo, api, client):
    def begin(player):
        return api(player).post("/api/v1/solo/daily/", {"game": "rosalie"})

    start(ann, game="rosalie", rated=True)
    first, again, other = (begin(each).json() for each in (ann, ann, bo))
    assert first["id"] == again["id"] != other["id"]
    assert (first["view"], first["seed_hash"]) == (other["view"], other["seed_hash"])
    leaving.resign(Match.objects.get(public_id=first["id"]).pk, ann)
    assert begin(ann).json()["code"] == "attempted"
    assert begin(None).status_code == 401
    assert "login" in client.post("/solo/daily/play/").url


def test_nothing_of_anothers_attempt_shows_until_an_hour_after_the_day(
    ann, bo, api, client, clock, finish, work
):
    match = attempt(ann)
    games = [finish(match, 210), finish(Match.objects.get(maker=None), 180)]
    client.force_login(bo.user)

    def openings():
        addresses = [f"/api/v1/matches/{match.public_id}/", match.get_absolute_url()]
        for address in (record.get_absolute_url() for record in games):
            addresses += [
                address,
                f"{address}replay/",
                f"/api/v1{address}frames/",
                f"/api/v1{address}export/",
            ]
        return {client.get(address, follow=True).status_code for address in addresses}

    clock.move_to(NOON + timedelta(hours=12, minutes=59))
    day = {"date": "2026-03-01"}
    assert openings() == {404}
    assert rows(api(bo), "solo/daily/board/", "player", "score", "record", **day) == [
        ("ann", 210, None)
    ]
    assert rows(api(ann), "solo/daily/board/", "record", **day) == [(games[0].public_id,)]
    assert answer(api(ann), "solo/daily/", **day)["seed"] is None
    assert not any(each.public_id in client.get("/solo/daily/", day).text for each in games)
    assert "feedface" not in api(ann).get(f"/api/v1{games[0].get_absolute_url()}").text
    clock.shift(timedelta(minutes=2))
    work()
    assert openings() == {200}
    assert answer(api(), "solo/daily/", **day)["seed"].endswith("feedface")
    assert rows(api(), "solo/") == []


def test_an_attempt_expires_and_a_late_finish_does_not_count(ann, bo, api, clock, finish, work):
    unfinished, late = attempt(ann), attempt(bo)
    clock.move_to(Challenge.objects.get().expires_at)
    stay_up()
    finish(late, 300)
    work()
    assert reread(unfinished).match.status == Match.Status.ABORTED
    assert rows(api(), "solo/daily/board/", date="2026-03-01") == []


def test_downtime_costs_no_attempt_and_reveals_nothing(ann, bo, api, client, clock, finish, work):
    early, interrupted = finish(attempt(bo), 180), attempt(ann)
    clock.shift(timedelta(hours=20))
    work()
    day = {"date": "2026-03-01"}
    assert answer(api(), "solo/daily/", **day)["seed"] is None
    assert client.get(early.get_absolute_url()).status_code == 404
    finish(interrupted, 260)
    assert rows(api(), "solo/daily/board/", "player", **day) == [("ann",), ("bo",)]
    page = client.get("/solo/daily/", day).text
    assert "because the site was down" in page
    assert ROSALIE.solo_title(260) in page
    clock.shift(timedelta(hours=13, minutes=1))
    work()
    assert client.get(early.get_absolute_url()).status_code == 200
    assert answer(api(), "players/bo/")["games"] == 1


def test_streaks_and_ties(ann, bo, api, clock, finish, work):
    def streaks():
        found = answer(api(ann), "solo/daily/")
        return found["streak"], found["longest_streak"]

    records = []
    for _ in range(3):
        clock.shift(timedelta(days=1))
        records.append(finish(attempt(ann), 200))
    finish(attempt(bo), 200)
    assert rows(api(), "solo/daily/board/", "player", "streak") == [("ann", 3), ("bo", 1)]
    clock.shift(timedelta(days=1))
    assert streaks() == (3, 3)
    clock.shift(timedelta(days=1))
    assert streaks() == (0, 3)
    void_records(records[:1], "A test")
    work()
    assert streaks() == (0, 2)
    assert Attempt.objects.filter(player=ann, score=None).count() == 1
