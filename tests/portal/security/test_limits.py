"""Each limit, lowered to 2: the third try is refused, and nobody else is."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
import time_machine
from django.test import Client

from portal.accounts.models import Player, User
from portal.core import ratelimit
from tests.portal.playing import start

HERE, THERE = "203.0.113.1", "203.0.113.2"
PASSWORD = "a long password"


@pytest.fixture
def clock():
    with time_machine.travel("2030-01-01 00:00:10Z", tick=False) as traveller:
        yield traveller


@pytest.fixture
def lower(monkeypatch, clock):
    return lambda name: monkeypatch.setattr(
        ratelimit, name, replace(getattr(ratelimit, name), count=2)
    )


def third_is_refused(attempt):
    answers = [attempt() for _ in range(3)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert int(answers[2]["Retry-After"]) > 0
    assert b"Try again in" in answers[2].content
    return int(answers[2]["Retry-After"])


def log_in(address, name, password):
    form = {"login": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/accounts/login/", form)


def test_requests_are_served_again_after_the_wait(db, lower, clock):
    lower("REQUESTS")
    wait = third_is_refused(lambda: Client(REMOTE_ADDR=HERE).get("/api/v1/matches/"))
    assert Client(REMOTE_ADDR=HERE).get("/").status_code == 429
    assert Client(REMOTE_ADDR=THERE).get("/").status_code == 200
    clock.shift(wait)
    assert Client(REMOTE_ADDR=HERE).get("/").status_code == 200


def test_a_process_keeps_no_count_of_past_minutes(clock):
    limit = ratelimit.PerProcessRateLimit("pings", 5, ratelimit.MINUTE)
    with ratelimit.for_client(HERE):
        for socket in range(3):
            clock.shift(ratelimit.MINUTE)
            limit.spend(socket)
    assert list(limit._periods.values()) == [{"2": 1}]


def test_an_ipv6_network_counts_as_one_client(db, lower):
    lower("REQUESTS")
    hosts = count(1)
    third_is_refused(lambda: Client(REMOTE_ADDR=f"2001:db8::{next(hosts)}").get("/healthz"))


def test_the_servers_own_machine_is_eased_except_in_production(db, lower, settings, clock):
    lower("REQUESTS")
    assert {Client().get("/healthz").status_code for _ in range(10)} == {200}
    clock.shift(60)
    settings.PRODUCTION = True
    third_is_refused(lambda: Client().get("/healthz"))


def test_logins(ann, lower):
    lower("LOGINS")
    third_is_refused(lambda: log_in(HERE, "ann", PASSWORD))
    assert log_in(THERE, "ann", PASSWORD).status_code == 302


def test_guessing_a_password_does_not_lock_its_owner_out(ann, lower):
    lower("WRONG_PASSWORDS")
    third_is_refused(lambda: log_in(HERE, "ann", "guess"))
    assert log_in(HERE, "ANN", PASSWORD).status_code == 429
    assert log_in(THERE, "ann", PASSWORD).status_code == 302


def test_guessing_from_many_addresses(ann, lower):
    lower("WRONG_PASSWORDS_ANYWHERE")
    hosts = count(1)
    third_is_refused(lambda: log_in(f"203.0.113.{next(hosts)}", "ann", "guess"))


def test_the_admin_has_no_login_form_of_its_own(person, client):
    person("root", is_staff=True)
    answer = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert answer.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_allauths_own_limits_say_how_long_to_wait(ann, client):
    client.force_login(ann.user)
    answers = [client.post("/accounts/password/change/") for _ in range(6)]
    assert (answers[-1].status_code, answers[-1]["Retry-After"]) == (429, "60")


def test_sign_ups(db, lower):
    lower("SIGN_UPS")
    names, form = count(), {"password1": PASSWORD, "password2": PASSWORD}
    third_is_refused(
        lambda: Client(REMOTE_ADDR=HERE).post(
            "/accounts/signup/", form | {"username": f"rose{next(names)}"}
        )
    )
    assert User.objects.count() == 2


def test_games_without_an_account(db, lower):
    lower("VISITORS_GAMES")
    form = {"game": "pollinators", "bot": "easy"}
    third_is_refused(lambda: Client(REMOTE_ADDR=HERE).post("/tables/quick/", form))
    assert Player.objects.filter(kind=Player.Kind.VISITOR).count() == 2


@pytest.mark.parametrize(
    ("limit", "seats"),
    [
        ("TABLES", ["me", None]),
        ("SEARCHING_BOTS", ["me", "bot:hard"]),
        ("BOTS_TABLES", ["bot:easy", "bot:easy"]),
        ("INVITATION_EMAILS", ["me", "cy"]),
    ],
)
def test_opening_tables(api, ann, bo, person, lower, settings, limit, seats):
    settings.HAS_MAIL_SERVER = True
    person("cy", email="cy@example.org")
    lower(limit)

    def open_table(me):
        body = {"game": "pollinators", "seats": [me.name if s == "me" else s for s in seats]}
        return api(me).post("/api/v1/matches/", body, REMOTE_ADDR=HERE)

    third_is_refused(lambda: open_table(ann))
    assert open_table(bo).status_code == 201


@pytest.mark.parametrize(
    ("limit", "route", "body"),
    [("MOVES", "moves", {"move": "end", "step": 0}), ("CHAT", "chat", {"text": "Hello"})],
)
def test_at_a_table(api, ann, bo, lower, limit, route, body):
    path = f"/api/v1/matches/{start(ann, bo).public_id}/{route}/"
    lower(limit)
    third_is_refused(lambda: api(ann).post(path, body, REMOTE_ADDR=HERE))
    assert api(bo).post(path, body, REMOTE_ADDR=HERE).status_code in (200, 201)


@pytest.mark.parametrize("depth", [21, 100_000])
def test_deep_json(api, ann, depth):
    body = "[" * depth + "]" * depth
    answer = api(ann).post("/api/v1/matches/", body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "parse_error")


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[3] / "docs/security.md").read_text()
    for name, limit in vars(ratelimit).items():
        if isinstance(limit, ratelimit.RateLimit):
            assert f"| `{name}` | {limit.count:,} " in page
