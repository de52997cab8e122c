from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from django.db import connection
from rest_framework.test import APIClient

from portal.accounts.models import Notice, Token, User
from portal.clubs.models import Club
from portal.clubs.services import founding, guests, invitations
from portal.competitions.services import entries, reports, setup
from portal.competitions.services.claims import Claim
from portal.core.exceptions import Conflict
from portal.matches.models import ChatLine
from portal.matches.services import chat
from portal.solo.models import Attempt, Challenge
from portal.usersettings import services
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


def test_reloading_after_making_a_token_makes_no_second(client):
    csrf = client.get("/settings/tokens/").context["csrf_token"]
    form = {"name": "mine", "power": "read", "csrfmiddlewaretoken": str(csrf)}
    first, again = (client.post("/settings/tokens/", form) for _ in range(2))
    assert first.context["secret"] in again.text
    assert Token.objects.count() == 1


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


def test_the_download_holds_competitions_and_worded_notices(client, ann, bo, work):
    club = founding.found_club(ann, name="Roses", open=True)
    terms = {"kind": "swiss", "game": "pollinators", "seats": 2, "over_the_table": True}
    cup = setup.create_competition(club, ann, name="Cup", **terms)
    for player in (ann, bo):
        entries.enter(cup, player)
    setup.start_now(cup, ann)
    work()
    data = client.get("/settings/data.json").json()
    [entry], [game] = data["competitions"], data["competition_games"]
    assert (entry["name"], entry["club"], entry["status"]) == ("Cup", "Roses", "entered")
    assert (game["fixture"], game["round"]) == (cup.fixtures.get().public_id, 1)
    assert data["notices"][0]["text"] == "bo joined Roses."


def test_the_download_holds_only_the_persons_own_reports(client, ann, bo, work):
    club = founding.found_club(ann, name="Roses", open=True)
    terms = {"kind": "swiss", "game": "pollinators", "seats": 2, "over_the_table": True}
    cup = setup.create_competition(club, ann, name="Cup", **terms)
    for player in (ann, bo):
        entries.enter(cup, player)
    setup.start_now(cup, ann)
    work()
    fixture = cup.fixtures.get()
    reports.report(fixture, ann, seats=[Claim(1, 31), Claim(2, 17)])
    reports.report(fixture, bo, seats=[Claim(2, 17), Claim(1, 31)])
    [report] = client.get("/settings/data.json").json()["results_reported"]
    assert report["fixture"] == fixture.public_id
    assert report["result"] == [[1, 31], [2, 17]]


def test_the_download_holds_only_the_persons_own_daily_attempts(client, ann, bo):
    for player in (ann, bo):
        client.force_login(player.user)
        client.post("/solo/daily/play/", {"game": "rosalie"})
    Attempt.objects.filter(player=bo).update(score=88, streak=3)
    challenge = Challenge.objects.get()
    response = client.get("/settings/data.json")
    assert response.json()["daily_challenges"] == [
        {"game": "rosalie", "day": str(challenge.day), "score": 88, "streak": 3}
    ]
    assert challenge.attempts.filter(player=ann).exists()
    assert challenge.seed not in response.text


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


def test_a_suspended_organiser_is_nobody_to_hand_over_to(client, ann, bo, cy):
    club = Club.objects.create(slug="roses", name="Roses")
    for player in (ann, bo, cy):
        club.memberships.create(player=player, is_organiser=player != cy)
    User.objects.filter(player=bo).update(is_active=False)
    assert client.post("/settings/data/", PASSWORD).status_code == 409


def test_a_club_that_nobody_could_take_over_is_closed(client, ann):
    founding.found_club(ann, name="Empty", open=True)
    played = founding.found_club(ann, name="Played", open=True)
    record(ann, guests.add_guest(played, ann, "Tom").player, club=played, source="table")
    invitations.invite(played, ann)
    assert client.get("/settings/data/").text.count("so it closes") == 2
    client.post("/settings/data/", PASSWORD)
    assert list(Club.objects.values_list("name", "open")) == [("Played", False)]
    assert not played.invitations.exists()
    assert "This club has no organiser" in client.get("/clubs/played/members/").text


def test_deleting_an_account_touches_only_its_name_in_others_notices(person, ann):
    you = person("You")
    start(you, ann)
    Notice.objects.create(user=ann.user, text="You ran out of time.", path="/tables/x/")
    services.delete_account(you.user)
    you.refresh_from_db()
    notices = [str(notice) for notice in ann.user.notices.all()]
    assert "You ran out of time." in notices
    assert notices[-1] == f"{you} invites you to play Pollinators."
    assert you.name.startswith("Former player")


def test_the_name_under_which_someone_was_a_guest_goes_with_them(client, ann, bo):
    club = founding.found_club(bo, name="Roses")
    guests.add_guest(club, bo, "Ann Smith")
    invitations.accept(invitations.invite(club, bo, "Ann Smith"), ann)
    client.post("/settings/data/", PASSWORD)
    client.force_login(bo.user)
    for path in ("/notices/", "/clubs/roses/members/"):
        assert "Smith" not in client.get(path).text


def test_deleting_twice_at_once_is_deleting_once(client, ann, monkeypatch):
    def overtaken(user, delete=services.delete_account):
        delete(User.objects.get(pk=user.pk))
        delete(user)

    monkeypatch.setattr(services, "delete_account", overtaken)
    assert "account is deleted" in client.post("/settings/data/", PASSWORD, follow=True).text
    assert client.post("/settings/data/", PASSWORD).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_two_organisers_deleting_their_accounts_at_once_leave_one(ann, bo, cy):
    club = Club.objects.create(slug="roses", name="Roses")
    for player in (ann, bo, cy):
        club.memberships.create(player=player, is_organiser=player != cy)

    def delete(user):
        with closing(connection), suppress(Conflict):
            services.delete_account(user)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(delete, [ann.user, ann.user, bo.user]))
    assert club.organisers().count() == 1
