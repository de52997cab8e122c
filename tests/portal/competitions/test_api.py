import pytest

from tests.portal.competitions.playing import play_to_the_end, player


@pytest.fixture
def call(api):
    def call(who, method, route, expect=200, **body):
        answer = getattr(api(who), method)(f"/api/v1/{route}", body)
        assert answer.status_code == expect, answer.content
        return answer.json() if answer.content else None

    return call


def test_a_tournament_from_founding_to_standings(call, ann, bo, cy):
    call(ann, "post", "clubs/", 201, name="Bees", open=True)
    settings = {"kind": "swiss", "game": "rosalie", "seats": 3, "round_count": 1}
    made = call(ann, "post", "competitions/", 201, club="bees", name="Cup", **settings)
    assert (made["points"], made["round_length"], made["clock"]) == ([10, 5, 1], 42 * 86400, None)
    here = f"competitions/{made['id']}/"
    call(ann, "patch", here, over_the_table=True, unfinished=None, round_length=3600)
    for who in (bo, cy):
        assert call(who, "post", f"{here}enter/")["status"] == "entered"
    guest = call(ann, "post", "clubs/bees/guests/", 201, name="Old Tom")
    call(ann, "post", f"{here}entries/", 201, player=guest["handle"])
    assert call(ann, "post", f"{here}start/")["status"] == "running"

    [game] = call(None, "get", "fixtures/", competition=made["id"], player="bo")["results"]
    there = f"fixtures/{game['id']}/"
    reported = call(bo, "post", f"{there}report/", seats=[{"score": n} for n in (50, 100, 75)])
    assert call(cy, "post", f"{there}confirm/", revision=reported["revision"])["record"]
    call(ann, "post", f"{there}result/", seats=[{"place": 1}, {"place": 2}, {"forfeit": True}])

    rows = call(None, "get", f"{here}standings/")["results"]
    assert [(row["player"], row["points"]) for row in rows] == [
        ("bo", 10),
        ("cy", 5),
        ("Old Tom", 0),
    ]
    assert call(None, "get", f"{here}log/", actor="ann")["results"][0]["text"].startswith(
        "Corrected"
    )
    assert call(None, "get", "competitions/", status="finished", player="cy")["results"]


def test_what_is_read_can_be_sent_back(call, make, olive):
    here = f"competitions/{make('swiss', 2, seats=2).public_id}/"
    before = call(olive, "get", here)
    assert call(olive, "patch", here, **before) == before | {"version": before["version"] + 1}


def test_a_ladder_challenge(call, make):
    here = f"competitions/{make('ladder', 2, seats=2).public_id}/"
    made = call(player("p2"), "post", f"{here}challenge/", 201, defenders=["p1"])
    assert made["status"] == "proposed"
    assert call(player("p1"), "post", f"fixtures/{made['id']}/accept/")["match"]


def test_a_seasons_preview_is_edited(call, make, olive):
    league = make("league", 4, seats=2, division_size=2, promoted=1, start=False)
    here = f"competitions/{league.public_id}/"
    call(olive, "post", f"{here}divisions/", divisions={"p4": 1})
    [top] = call(None, "get", f"{here}preview/", division=1)["results"]
    assert [entry["player"] for entry in top["entries"]] == ["p1", "p4"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"seats": 9}, "seats must be from 2 to 4"),
        ({"options": {"fast": True}}, "no option 'fast'"),
        ({"clock": {"kind": "live", "bank": 0}}, "A live clock"),
        ({"round_break": -1}, "round_break"),
        ({"points": [1, 2]}, "4 points values"),
    ],
)
def test_bad_settings_get_their_reason(call, club, olive, settings, reason):
    usual = {"club": club.slug, "name": "Cup", "kind": "swiss", "game": "rosalie"}
    assert reason in call(olive, "post", "competitions/", 400, **usual | settings)["detail"]


def test_a_player_reads_their_notices_and_takes_a_holiday(make, call):
    make("swiss", 2, seats=2)
    me = player("p1")
    assert "you play p2" in call(me, "get", "me/notices/")["results"][0]["text"]
    assert call(me, "get", "me/notices/?after=2999-01-01T00:00Z")["results"] == []
    assert call(me, "put", "me/holiday/", days=5)["until"]
    assert call(me, "put", "me/holiday/", days=0) == {"until": None, "days_left": 20}


def test_a_challenge_is_declined(call, make):
    here = f"competitions/{make('ladder', 2, seats=2).public_id}/"
    made = call(player("p2"), "post", f"{here}challenge/", 201, defenders=["p1"])
    call(player("p1"), "post", f"fixtures/{made['id']}/decline/", 204)
    assert call(None, "get", f"{here}standings/")["results"][0]["player"] == "p2"


def test_a_dispute_and_the_rulings_on_it(call, make, olive):
    cup = make("swiss", 4, seats=2, over_the_table=True)
    there = f"fixtures/{cup.fixtures.first().public_id}/"
    call(player("p1"), "post", f"{there}report/", seats=[{"score": 5}, {"score": 4}])
    seen = call(player("p3"), "post", f"{there}report/", seats=[{"forfeit": True}, {}])
    assert [(each["author"], each["seats"][0]) for each in seen["reports"]] == [
        ("p1", {"place": 1, "score": 5}),
        ("p3", {"place": None, "score": None}),
    ]
    now = call(olive, "post", f"{there}confirm/", revision=seen["revision"], report=1)

    seats = [{"place": 2, "score": 5}, {"place": 1, "score": 4}]
    refused = call(olive, "post", f"{there}result/", 400, seats=seats)
    assert refused["code"] == "places_contradict_scores"
    ruling = {"seats": seats, "rank_by": "places"}
    refused = call(olive, "post", f"{there}result/", 409, version=seen["version"], **ruling)
    assert refused["code"] == "stale"
    ruled = call(olive, "post", f"{there}result/", version=now["version"], **ruling)

    assert call(olive, "post", f"{there}void/")["status"] == "void"
    assert call(olive, "post", f"{there}restore/")["seats"] == ruled["seats"]
    again = call(olive, "post", f"{there}replay/")
    assert again["status"] == "playing"
    call(olive, "post", f"{there}extend/", by=3600)
    assert call(olive, "post", f"{there}retract-extension/")["deadline"] == again["deadline"]


def test_a_league_is_warned_cancelled_restored_and_carried_on(call, make, olive, ann):
    league = make("league", guests=2, seats=2, repeats=False, start=False)
    here = f"competitions/{league.public_id}/"
    [warning] = call(olive, "post", f"{here}roster/", roster="ann")["warnings"]
    assert "ann" in warning
    assert call(olive, "post", f"{here}cancel/")["status"] == "cancelled"
    assert call(olive, "post", f"{here}restore/")["status"] == "open"
    call(olive, "post", f"{here}start/")
    play_to_the_end(league)
    assert call(None, "get", f"{here}standings/")["results"][0]["points_per_game"] == 1
    call(olive, "post", f"{here}next-season/")
    assert league.next_season().is_open
