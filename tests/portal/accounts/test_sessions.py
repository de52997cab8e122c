from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from portal.accounts.models import Player, User


@pytest.fixture
def wait():
    with time_machine.travel(timezone.now()) as clock:
        yield lambda days: clock.shift(timedelta(days=days))


def test_a_session_lasts_while_it_is_used(client, ann, wait):
    client.force_login(ann.user)
    for _ in range(3):
        wait(10)
        response = client.get("/settings/")
        assert response.status_code == 200
        assert response.cookies["sessionid"]["max-age"] == 14 * 24 * 3600
    wait(15)
    assert client.get("/settings/").status_code == 302


def test_a_visitors_session_is_renewed_too(client, db, wait):
    client.post("/tables/quick/", {"game": "pollinators", "bot": "easy"})
    for _ in range(3):
        wait(10)
        client.get("/about/")
    assert client.session["visitor"] == Player.objects.get(kind="visitor").pk


def test_a_session_is_written_at_most_once_a_day(client, ann, wait):
    client.force_login(ann.user)
    expiry = Session.objects.get().expire_date
    wait(0.9)
    assert "sessionid" not in client.get("/about/").cookies
    assert Session.objects.get().expire_date == expiry


def test_a_passer_by_gets_no_session(client, db):
    client.get("/about/")
    assert not Session.objects.exists()


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "../etc", "Asia"])
def test_an_unknown_time_zone_breaks_no_page(client, ann, zone):
    client.cookies["zone"] = zone
    assert client.get("/").status_code == 200
    User.objects.update(time_zone=zone)
    client.force_login(ann.user)
    for path in ("/", "/settings/", "/notices/", "/settings/data.json", "/api/v1/me/notices/"):
        assert client.get(path).status_code == 200
