import pytest
from rest_framework.test import APIClient

from portal.accounts.models import Notice, Token, User
from portal.clubs.models import Club
from portal.matches import chat
from portal.matches.models import ChatLine
from tests.portal.playing import play_out, record, start, step

PASSWORD = {"proof": "a long password"}


@pytest.fixture(autouse=True)
def _signed_in(client, ann):
    client.force_login(ann.user)


@pytest.mark.parametrize(("power", "status"), [("read", 403), ("play", 201)])
def test_a_token_is_shown_once_and_works_until_revoked(client, power, status):
    secret = client.post("/settings/tokens/", {"name": "mine", "power": power}).context["secret"]
    assert secret not in client.get("/settings/tokens/").text + str(Token.objects.values())
    program = APIClient(headers={"Authorization": f"Bearer {secret}"})
    me = program.get("/api/v1/me/").json()
    assert me == {"player": "ann", "bot": False, "read_only": power == "read"}
    table = {"game": "pollinators", "seats": ["ann", None]}
    assert program.post("/api/v1/matches/", table).status_code == status
    client.post(f"/settings/tokens/{Token.objects.get().public_id}/revoke/")
    assert program.get("/api/v1/me/").status_code == 401


def test_nobody_revokes_anothers_token(client, api, bo):
    api(bo)
    client.post(f"/settings/tokens/{Token.objects.get().public_id}/revoke/")
    assert Token.objects.exists()


def test_an_account_is_marked_as_a_bot_only_before_its_first_game(client, ann, bo):
    client.post("/settings/bot/", {"bot": "yes"})
    start(bo, ann)
    assert client.post("/settings/bot/", {"bot": "no"}).status_code == 409
    assert User.objects.get(username="ann").is_bot


def test_a_person_downloads_their_data_without_secrets(client, api, ann, bo, cy, work):
    api(ann)
    record(bo, ann)
    record(bo, cy)
    match = start(ann, bo)
    chat.say(match, ann, "Good luck")
    chat.say(match, bo, "You too")
    work()
    response = client.get("/settings/data.json")
    data = response.json()
    assert data["account"]["username"] == "ann"
    assert [[seat["player"] for seat in game["seats"]] for game in data["games"]] == [["bo", "ann"]]
    assert [line["text"] for line in data["chat"]] == ["Good luck"]
    assert data["ratings"][0]["rating"] == 1470
    for secret in (ann.user.password, Token.objects.get().digest, match.seed):
        assert secret not in response.text


def test_a_deleted_account_leaves_its_games_under_no_name(client, api, ann, bo, work):
    old, running = record(ann, bo), start(ann, bo, arranged=True)
    step(running)
    chat.say(running, ann, "I live at number 4")
    program = api(ann)
    assert "not your password" in client.post("/settings/data/", {"proof": "wrong"}).text
    client.post("/settings/data/", PASSWORD)
    assert User.objects.filter(username="ann").count() == ChatLine.objects.count() == 0
    assert not Notice.objects.filter(text__contains="ann").exists()
    assert program.get("/api/v1/me/").status_code == 401
    [former, _] = api().get(f"/api/v1/records/{old.public_id}/").json()["seats"]
    assert former["player"].startswith("Former player")
    assert [p.left for p in play_out(running, work).placings.all()] == [True, False]
    assert not User.objects.create_user("ann").player.placings.exists()


def test_a_clubs_last_organiser_hands_over_first(client, ann, bo):
    club = Club.objects.create(slug="roses", name="Roses")
    club.memberships.create(player=ann, is_organiser=True)
    club.memberships.create(player=bo)
    assert client.post("/settings/data/", PASSWORD).status_code == 409
    club.memberships.update(is_organiser=True)
    client.post("/settings/data/", PASSWORD)
    assert [membership.player for membership in club.memberships.all()] == [bo]
