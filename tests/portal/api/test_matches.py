import pytest

from portal.matches.models import Match
from tests.portal.playing import play_out, reread, start


def url(match, tail=""):
    return f"/api/v1/matches/{match.public_id}/{tail}"


def test_a_match_starts_when_all_people_have_joined(api, ann, bo, cy):
    body = {"game": "pollinators", "seats": ["ann", "Bo", None, "bot:easy"]}
    made = api(ann).post("/api/v1/matches/", body)
    assert made.status_code == 201
    assert made.json()["seats"] == ["ann", "bo", None, "bot:easy"]
    assert (made.json()["status"], made.json()["rated"]) == ("waiting", False)
    join = f"/api/v1/matches/{made.json()['id']}/join/"
    assert api(bo).post(join).json()["status"] == "waiting"
    joined = api(cy).post(join).json()
    assert (joined["status"], joined["seat"], joined["step"]) == ("playing", 2, 0)
    assert joined["seed"] is None
    assert len(joined["seed_hash"]) == 64


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"game": "chess"}, "no game here"),
        ({"seats": ["ann"]}, "2 to 4 players"),
        ({"seats": ["ann", "ann"]}, "two seats"),
        ({"seats": ["ann", "nobody"]}, "Nobody here is called 'nobody'"),
        ({"seats": ["ann", "bot:genius"]}, "bot:easy"),
        ({"seats": "ann"}, "seats: Expected a list"),
        ({"options": {"turbo": True}}, "no option 'turbo'"),
        ({"edition": "lost"}, "no edition called 'lost'"),
        ({"clock": {"kind": "days", "bank": 60}}, "1 to 30 days"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_with_the_reason(api, ann, change, said):
    body = {"game": "pollinators", "seats": ["ann", "bot:easy"]} | change
    answer = api(ann).post("/api/v1/matches/", body)
    assert answer.status_code == 400
    assert set(answer.json()) == {"code", "detail"}
    assert said in answer.json()["detail"]
    assert not Match.objects.exists()


def test_the_latest_request_can_be_sent_again(api, ann, bo):
    match, client = start(ann, bo), api(ann)
    first = client.post(url(match, "moves/"), {"move": "end", "step": 0})
    again = client.post(url(match, "moves/"), {"move": "end", "step": 0})
    assert (first.status_code, again.status_code) == (200, 200)
    assert first.json() == again.json()
    assert again.json()["step"] == 1


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"move": "end", "step": 3}, 409, "wrong_step"),
        ({"move": "juggle", "step": 0}, 400, "illegal_move"),
        ({"move": "end"}, 400, "invalid"),
        ([1], 400, "invalid"),
    ],
)
def test_a_bad_move_changes_nothing(api, ann, bo, body, status, code):
    match = start(ann, bo)
    answer = api(ann).post(url(match, "moves/"), body)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert reread(match).match.version == match.version


def test_only_a_seat_may_move(api, ann, bo, cy):
    match, move = start(ann, bo), {"move": "end", "step": 0}
    assert api(cy).post(url(match, "moves/"), move).status_code == 403
    assert api().post(url(match, "moves/"), move).status_code == 401
    assert api(ann, read_only=True).post(url(match, "moves/"), move).status_code == 403
    assert api(bo).post(url(match, "moves/"), move).status_code == 400
    assert api(cy).post(url(match, "resign/")).status_code == 403


def test_a_spectator_gets_the_public_view_and_no_moves(api, ann, bo):
    match = start(ann, bo)
    seen = api().get(url(match)).json()
    assert (seen["seat"], seen["moves"], seen["to_act"]) == (None, [], [0])
    assert seen["view"] == reread(match).state.view(None)


def test_a_private_match_and_its_record_are_for_its_players(api, ann, cy, work):
    match = start(ann, "bot:easy", private=True)
    assert api(cy).get(url(match)).status_code == 404
    assert api(cy).get("/api/v1/matches/").json() == {"results": [], "next": None}
    record_url = f"/api/v1/records/{play_out(match, work).public_id}/"
    assert api(cy).get(record_url).status_code == 404
    assert api(cy).get(record_url + "frames/").status_code == 404
    assert api(ann).get(record_url).status_code == 200


def test_waiting_for_me_lists_invitations_and_turns(api, ann, bo):
    mine, _ = start(bo, ann), start(ann, bo)
    invited = api(ann).post("/api/v1/matches/", {"game": "pollinators", "seats": ["ann", "bo"]})
    page = api(bo).get("/api/v1/matches/?waiting_for=me&limit=1").json()
    assert [row["id"] for row in page["results"]] == [invited.json()["id"]]
    page = api(bo).get(page["next"]).json()
    assert ([row["id"] for row in page["results"]], page["next"]) == ([mine.public_id], None)


def test_a_finished_game_is_recorded_and_rated(api, ann, bo, work):
    match = start(ann, bo, rated=True)
    play_out(match, work)
    ended = api().get(url(match)).json()
    assert (ended["status"], ended["to_act"], ended["seed"]) == ("finished", [], match.seed)
    seats = api().get(f"/api/v1/records/{ended['record']}/").json()["seats"]
    assert [seat["score"] for seat in seats] == list(reread(match).state.result().scores)
    winner = min(seats, key=lambda seat: seat["place"])
    assert (winner["rating_before"], winner["rating_after"]) == (1500, 1530)
    top = api().get("/api/v1/ratings/?game=pollinators").json()["results"][0]
    assert (top["player"], top["rating"], top["games"]) == (winner["player"], 1530, 1)
    assert api().get("/api/v1/ratings/?game=pollinators&practice=true").json()["results"] == []


def test_chat_is_written_by_players_and_can_be_muted(api, ann, bo, cy):
    match = start(ann, bo)
    assert api(ann).post(url(match, "chat/"), {"text": "<b>hello</b>"}).status_code == 201
    assert api(cy).post(url(match, "chat/"), {"text": "play the bee"}).status_code == 403
    assert api(bo).get(url(match, "chat/")).json()["results"][0]["text"] == "<b>hello</b>"
    api(bo).post("/api/v1/mutes/", {"player": "ann"})
    assert api(bo).get(url(match, "chat/")).json()["results"] == []
    api(bo).delete("/api/v1/mutes/ann/")
    assert len(api(bo).get(url(match, "chat/")).json()["results"]) == 1


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("matches/nothing/", 404),
        ("nothing/", 404),
        ("ratings/", 400),
        ("ratings/?game=pollinators&club=nothing", 404),
        ("records/?player=%00", 400),
        ("matches/?waiting_for=me", 401),
    ],
)
def test_errors_have_one_shape(api, path, status):
    answer = api().get(f"/api/v1/{path}")
    assert (answer.status_code, set(answer.json())) == (status, {"code", "detail"})
