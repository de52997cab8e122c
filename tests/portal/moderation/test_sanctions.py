from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from portal.accounts.models import User
from portal.core.exceptions import Forbidden, Refusal
from portal.matches.services import chat
from portal.moderation.models import Sanction
from portal.moderation.services import sanctions

URL = "/api/v1/staff/sanctions/"


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days, minutes=1))


def is_active(player):
    return User.objects.get(pk=player.user_id).is_active


def test_a_silenced_player_is_told_why_and_can_write_again_afterwards(staff, bo, insult):
    sanctions.impose(staff, bo, kind="silence", reason="Insults", days=2)
    with pytest.raises(Forbidden, match=r"silenced you in chat until .*: Insults"):
        chat.say(insult.match, bo, "Hello")
    with later(2):
        assert chat.say(insult.match, bo, "Sorry")


def test_a_suspension_shuts_the_account_out_until_it_is_served(api, staff, bo, work):
    client = api(bo)
    sanctions.impose(staff, bo, kind="suspension", reason="Cheating", days=3)
    work()
    assert client.get("/api/v1/me/").status_code == 401
    with later(3):
        work()
        [kept] = client.get("/api/v1/me/sanctions/").json()["results"]
    assert (kept["reason"], kept["in_force"]) == ("Cheating", False)


def test_only_the_right_password_shows_why_an_account_is_suspended(client, staff, bo):
    def sign_in(password):
        form = {"login": "bo", "password": password}
        return client.post("/accounts/login/", form, follow=True).text

    sanctions.impose(staff, bo, kind="suspension", reason="Cheating")
    assert "Cheating" not in sign_in("a guess")
    assert "until further notice: Cheating" in sign_in("a long password")


def test_a_longer_suspension_replaces_a_shorter_one(staff, bo, work):
    sanctions.impose(staff, bo, kind="suspension", reason="Cheating", days=1)
    sanctions.impose(staff, bo, kind="suspension", reason="Cheating")
    with later(2):
        work()
    assert not is_active(bo)


def test_a_sanction_needs_a_reason_is_made_once_and_can_be_lifted(api, staff, bo):
    client, body = api(staff), {"player": "bo", "action": "suspension", "reason": "Spam"}
    assert client.post(URL, body | {"reason": " "}).status_code == 400
    [public_id] = {client.post(URL, body).json()["id"] for _ in range(2)}
    lift = f"{URL}{public_id}/lift/"
    assert [client.post(lift, {"reason": "Mistake"}).status_code for _ in range(2)] == [200, 409]
    assert is_active(bo)
    kept = Sanction.objects.get()
    assert (kept.reason, kept.lifted_by, kept.lift_reason) == ("Spam", staff, "Mistake")


def test_who_may_sanction_whom(staff, ann, bo, person):
    for actor, player in ((ann, bo), (staff, staff), (staff, person("warden", is_staff=True))):
        with pytest.raises(Refusal):
            sanctions.impose(actor, player, kind="warning", reason="Because")
