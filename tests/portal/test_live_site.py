"""Real processes: embedded, or with DATABASE_URL and REDIS_URL set, a server and a worker."""

import json
import os
import random
import re
import socket
import uuid
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from games import all_games
from tests.site import PATIENCE, Site, eventually


@pytest.fixture
def services():
    """Settings for a new database, and for the Redis, that the environment names."""
    settings = {name: os.getenv(name) for name in ("DATABASE_URL", "REDIS_URL") if os.getenv(name)}
    if "DATABASE_URL" not in settings:
        yield settings
        return
    name = f"rosarium_{uuid.uuid4().hex}"
    with psycopg.connect(settings["DATABASE_URL"], autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        address = urlsplit(settings["DATABASE_URL"])._replace(path=f"/{name}").geturl()
        yield settings | {"DATABASE_URL": address}
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def play(site, client, match, rng, moves=None):
    """Play one seat over its socket, to the end or for so many moves."""
    address = f"ws://127.0.0.1:{site.port}/ws/matches/{match['id']}/"
    sent = -1
    with connect(
        address, additional_headers=[("Authorization", client.headers["Authorization"])]
    ) as ws:
        while match["status"] == "playing" and match["step"] != moves:
            said = json.loads(ws.recv(PATIENCE))
            if said["type"] == "error":
                assert said["error"]["code"] == "illegal_move"  # A bot took the last of something.
                sent = -1
            elif said["type"] == "match" and said["match"]["version"] >= match["version"]:
                match = said["match"]
            if match["seat"] in match["to_act"] and sent < match["step"] != moves:
                choices = [move for move in match["moves"] if not move["tray"]] or match["moves"]
                ws.send(json.dumps({"move": rng.choice(choices)["id"], "step": match["step"]}))
                sent = match["step"]
    return match


def test_a_whole_game_of_each_kind_survives_a_restart_and_is_rated(tmp_path, services):
    rng = random.Random(1)
    with Site(tmp_path, **services) as site:
        ann = site.client("ann")
        bodies = [
            {"game": g.name, "seats": ["ann", "bot:easy"], "rated": True} for g in all_games()
        ]
        begun = [play(site, ann, ann.post("matches/", json=body).json(), rng, 3) for body in bodies]
        site.kill()
        site.start()
        for match in begun:
            assert ann.get(f"matches/{match['id']}/").json()["step"] == 3
            record = play(site, ann, match, rng)["record"]
            mine = eventually(lambda record=record: rated_seat(ann, record))
            listed = json.loads(site.command("ratings", match["game"], "--practice", "--json"))
            assert {"player": "ann", "rating": mine["rating_after"], "games": 1} in listed
            check_pages(site, match, record)
        assert "Traceback" not in site.output()


def rated_seat(client, record):
    seat = client.get(f"records/{record}/").json()["seats"][0]
    return seat if seat["rating_after"] is not None else None


def check_pages(site, match, record):
    """The pages of a game open, and so does each file that they name."""
    game = match["game"]
    paths = ["/", "/healthz", f"/tables/{match['id']}/", f"/games/{game}/"]
    paths += [
        f"/records/{record}/",
        f"/records/{record}/replay/",
        f"/static/games/{game}/table.js",
    ]
    with httpx.Client(base_url=site.url, timeout=PATIENCE) as visitor:
        for path in paths:
            page = visitor.get(path)
            assert page.status_code == 200, path
            paths += set(re.findall(r'"(/static/[^"]+\.\w+)"', page.text)) - set(paths)


@pytest.fixture
def idle_port():
    """A port of our own on which nothing answers."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({}, "Address already in use"),
        ({"DATABASE_URL": "mysql://127.0.0.1:{}/db"}, "DATABASE_URL must be a URL that starts"),
        ({"DATABASE_URL": "postgresql://me:hush@127.0.0.1:{}/db"}, "PostgreSQL cannot be reached"),
        ({"REDIS_URL": "redis://:hush@127.0.0.1:{}/0"}, "Redis cannot be reached"),
        ({"ROSARIUM_DATA": "/dev/null/data"}, "Set ROSARIUM_DATA"),
    ],
)
def test_serve_says_in_one_line_why_it_cannot_start(
    tmp_path, idle_port, settings, said, migrated_sqlite
):
    site = Site(tmp_path, **{name: value.format(idle_port) for name, value in settings.items()})
    site.with_database(migrated_sqlite.read_bytes())
    done = site.run("serve", "--port", str(idle_port))
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1
    assert said in done.stderr
    assert "hush" not in done.stderr
