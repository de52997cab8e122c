"""A service stops answering without closing its connections. Nothing else may stop with it."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tests.deployment import Deployment
from tests.faults.outside import Mail, Outside, Webhook
from tests.services import Redis
from tests.site import PATIENCE, Site, eventually

pytestmark = pytest.mark.servers


@contextmanager
def one_worker(folder, **settings):
    """`celery worker --beat` with two processes does all the work."""
    with Redis() as redis, Site(folder, REDIS_URL=redis.url, **settings) as site:
        yield site


in_every_mode = pytest.mark.parametrize("site", [Deployment, Site, one_worker], indirect=True)
with_services = pytest.mark.parametrize("site", [Deployment], indirect=True)

BACKLOG = 60
"""Emails, and posts. To time out on them all takes minutes."""
OWE_MAIL_AND_POSTS = """
from portal.accounts.models import Notice, User
from portal.clubs.models import Club, Post, Webhook
from django.utils import timezone
ann = User.objects.get(username="ann")
ann.emailaddress_set.create(email="ann@example.org", verified=True)
for number in range({count}):
    Notice.objects.create(user=ann, text="News", path="/", email_due=timezone.now())
    club = Club.objects.create(slug=f"club-{{number}}", name="Club")
    Post.objects.create(webhook=Webhook.objects.create(club=club, url="{url}"), content="News")
"""


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    with Outside(Mail) as mail, Outside(Webhook) as webhook:
        outside = {
            "EMAIL_URL": f"smtp://{mail.address}",
            "ROSARIUM_WEBHOOK_HOSTS": f"http://{webhook.address}",
        }
        with request.param(tmp_path_factory.mktemp("paused"), **outside) as site:
            site.mail, site.webhook = mail, webhook
            with site.client("ann") as site.ann:
                yield site
            print(site.output())


def open_table(site, **terms):
    table = {"game": "pollinators", "seats": ["ann", "bot:easy"], **terms}
    answer = site.ann.post("matches/", json=table | {"options": {"first_seat_starts": True}})
    return f"matches/{answer.raise_for_status().json()['id']}/"


def end_turn(site, table):
    return site.ann.post(f"{table}moves/", json={"move": "end", "step": 0}).status_code


def bot_replies(site, table):
    return eventually(lambda: site.ann.get(table).json().get("to_act") == [0], pause=0.2)


def socket_of(site, table):
    address = f"ws{site.url.removeprefix('http')}/ws/{table}"
    return connect(address, open_timeout=PATIENCE, proxy=None)


def closing_code(socket):
    try:
        while True:
            socket.recv(PATIENCE)
    except ConnectionClosedError as closed:
        return closed.rcvd.code


def status(site, path):
    return httpx.get(f"{site.url}{path}", timeout=PATIENCE).status_code


@in_every_mode
def test_the_mail_server_and_a_webhook_are_paused(site):
    script = OWE_MAIL_AND_POSTS.format(count=BACKLOG, url=f"http://{site.webhook.address}/")
    with site.mail.paused(), site.webhook.paused():
        site.command("shell", "--no-imports", "--command", script)
        eventually(lambda: site.mail.callers and site.webhook.callers)
        timed, table = open_table(site, clock={"kind": "live", "bank": 1}), open_table(site)
        assert end_turn(site, table) == 200
        assert bot_replies(site, table)
        eventually(lambda: site.ann.get(timed).json()["status"] != "playing", pause=0.2)
        assert len(site.mail.callers) < BACKLOG / 2 > len(site.webhook.callers)
    eventually(lambda: min(len(site.mail.received), len(site.webhook.received)) >= BACKLOG / 2)


@with_services
def test_redis_is_paused(site):
    tables = [open_table(site) for _ in range(25)]  # More than the database pool holds.
    with socket_of(site, tables[0]) as socket, site.redis.paused():
        with ThreadPoolExecutor(len(tables)) as threads:
            assert set(threads.map(lambda table: end_turn(site, table), tables)) == {200}
        assert (status(site, "/"), status(site, "/healthz")) == (200, 200)
        assert closing_code(socket) == 1013
        with pytest.raises(InvalidStatus, match="503"):
            socket_of(site, tables[0])
    assert all(bot_replies(site, table) for table in tables)
    table = open_table(site)
    with socket_of(site, table) as socket:
        end_turn(site, table)
        eventually(lambda: json.loads(socket.recv(PATIENCE)).get("match", {}).get("to_act") == [1])


@with_services
def test_postgresql_is_paused(site):
    table = open_table(site)
    with socket_of(site, table) as socket:
        eventually(lambda: json.loads(socket.recv(PATIENCE))["type"] == "presence")
        with site.postgresql.paused(), ThreadPoolExecutor() as threads:
            move, health = threads.submit(end_turn, site, table), status(site, "/healthz")
            assert (move.result(), health) == (503, 503)
            assert closing_code(socket) == 1013
    eventually(lambda: end_turn(site, table) == 200)
    assert bot_replies(site, table)
    assert site.ann.get(table).json()["step"] == 1
