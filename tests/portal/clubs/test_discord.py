"""The webhook, against stand-ins for Discord on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import time_machine
from django.utils import timezone

from portal.clubs.models import Post, Webhook
from portal.clubs.services.discord import is_allowed, post, set_webhook
from portal.clubs.services.founding import found_club
from portal.competitions.services import rulings, setup
from portal.competitions.services.claims import Claim
from portal.competitions.services.roster import enter_roster
from portal.core.exceptions import Refusal


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        status, headers = self.server.answers.pop(0) if self.server.answers else (204, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def serve():
    servers = []

    def serve():
        servers.append(server := HTTPServer(("127.0.0.1", 0), Handler))
        server.received, server.answers = [], []
        server.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def club(ann):
    return found_club(ann, name="Bees")


@pytest.fixture
def discord(serve, settings, club, ann, work):
    server = serve()
    settings.WEBHOOK_HOSTS = [server.origin]
    set_webhook(club, ann, f"{server.origin}/api/webhooks/1/secret")
    work()
    server.received.clear()
    return server


def headings(server):
    return [body["content"].partition("\n")[0].strip("*") for body in server.received]


def test_pairings_results_and_standings_are_posted_without_mentions(discord, club, ann, work):
    settings = {"kind": "swiss", "game": "rosalie", "over_the_table": True, "round_count": 1}
    cup = setup.create_competition(club, ann, name="Cup", **settings)
    enter_roster(cup, ann, roster="@everyone\n<@123> **bold**")
    setup.start_now(cup, ann)
    rulings.set_result(cup.fixtures.get(), ann, seats=[Claim(1), Claim(2)])
    work()
    assert headings(discord) == [
        "Cup is open for entries.",
        "Cup: pairings for round 1",
        "Cup: result",
        "Cup: final standings",
    ]
    for body in discord.received:
        assert body["allowed_mentions"] == {"parse": []}
        assert not any(text in body["content"] for text in ("@everyone", "<@1", "**bold"))


def test_a_long_post_is_split_and_loses_nothing(discord, club, work):
    lines = [f"Player number {number}" for number in range(300)]
    post(club, "Standings", lines, "/")
    work()
    parts = [body["content"] for body in discord.received]
    assert max(map(len, parts)) <= 2000
    assert "\n".join(parts).splitlines()[1:-1] == lines


@pytest.mark.parametrize(
    ("answer", "sent"),
    [
        ((429, {"Retry-After": "8"}), ["one", "one", "two"]),
        ((204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "8.5"}), ["one", "two"]),
        ((502, {}), ["one", "one", "two"]),
    ],
)
def test_it_waits_as_long_as_it_is_told(discord, club, clock, work, answer, sent):
    discord.answers.append(answer)
    post(club, "one", [], "/")
    post(club, "two", [], "/")
    work()
    clock.shift(7)
    work()
    assert headings(discord) == ["one"]
    clock.shift(3)
    work()
    assert headings(discord) == sent
    assert not Post.objects.exists()


def test_only_the_operators_hosts_are_posted_to(discord, serve, settings, club, ann, work):
    other = serve()
    with pytest.raises(Refusal, match="may post only to"):
        set_webhook(club, ann, f"{other.origin}/hook")
    discord.answers.append((307, {"Location": f"{other.origin}/hook"}))
    post(club, "redirected", [], "/")
    work()
    assert "status 307" in Webhook.objects.get().fault
    assert "did not reach Discord. A post was refused" in str(ann.user.notices.get())

    settings.WEBHOOK_HOSTS = []
    Webhook.objects.update(quiet_until=timezone.now())
    post(club, "no longer allowed", [], "/")
    work()
    assert (headings(discord), other.received) == (["redirected"], [])


def test_an_address_is_judged_by_its_whole_origin(serve, settings):
    allowed, other = (serve().origin.removeprefix("http://") for _ in range(2))
    settings.WEBHOOK_HOSTS = [allowed]
    assert is_allowed(f"https://{allowed}/hook")
    for address in (f"http://{allowed}/", f"https://{allowed}@{other}/", f"https://{other}/", "x"):
        assert not is_allowed(address)


def test_the_address_is_never_shown_again(discord, club, ann, client, api):
    client.force_login(ann.user)
    assert "secret" not in client.get(f"/clubs/{club.slug}/settings/").text
    assert api(ann).get(f"/api/v1/clubs/{club.slug}/webhook/").json() == {
        "active": True,
        "fault": "",
    }
