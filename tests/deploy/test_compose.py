"""The Compose file's commands and health checks, in production, behind the real Caddyfile."""

import json
import os
import random
import re
import shlex
import shutil
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from portal.celery import QUEUES
from tests.deployment import SERVICES, Deployment, production_settings
from tests.services import free_port, program
from tests.site import CHECKOUT, PATIENCE, eventually

pytestmark = pytest.mark.servers
PASSWORD = "a rose by any other name"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    program("caddy")
    port = free_port()
    folder, address = tmp_path_factory.mktemp("production"), f"https://localhost:{port}"
    with Deployment(folder, **production_settings(f"{address}/")) as site:  # As pasted.
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        (folder / "Caddyfile").write_text(on_loopback(site))
        command = SERVICES["proxy"]["command"].replace("$$", "$").replace("/etc/caddy/", "")
        with (folder / "caddy.log").open("w") as log:
            proxy = subprocess.Popen(
                shlex.split(command), cwd=folder, env=site.environment | homes, stderr=log
            )
        try:
            site.address, root = address, folder / "caddy/pki/authorities/local/root.crt"

            def answers():
                assert proxy.poll() is None, (folder / "caddy.log").read_text()
                with suppress(OSError, httpx.TransportError):
                    site.trust = ssl.create_default_context(cafile=root)
                    return browser(site).get("/healthz").is_success

            eventually(answers)
            yield site
        finally:
            proxy.kill()
            proxy.wait()


def on_loopback(site):
    """Caddy signs its own certificate for localhost. It must not install it or open other ports."""
    text = (CHECKOUT / "deploy/Caddyfile").read_text()
    text = text.replace("dynamic a web 8000", f"dynamic a 127.0.0.1 {site.port}")
    text = text.replace("\tencode", "\tbind 127.0.0.1\n\tencode")
    return "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n" + text


def browser(site):
    headers = {"Origin": site.address}
    return httpx.Client(base_url=site.address, verify=site.trust, headers=headers, timeout=PATIENCE)


def submit(client, path, headers=None, **form):
    token = client.cookies.get("csrftoken") or client.get(path).cookies["csrftoken"]
    return client.post(path, data=form | {"csrfmiddlewaretoken": token}, headers=headers)


def socket_of(site, client, match, origin):
    return connect(
        f"wss{site.address.removeprefix('https')}/ws/matches/{match['id']}/",
        ssl=site.trust,
        origin=origin,
        additional_headers={"Cookie": f"sessionid={client.cookies['sessionid']}"},
        open_timeout=PATIENCE,
        proxy=None,
    )


@pytest.fixture(scope="module")
def ann(site):
    client = browser(site)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    answer = submit(client, "/accounts/signup/", username="ann", **passwords)
    [cookie] = [each for each in answer.headers.get_list("Set-Cookie") if "sessionid" in each]
    assert all(flag in cookie for flag in ("Secure", "HttpOnly", "SameSite=Lax"))
    assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    return client


def new_match(client):
    table = {"game": "pollinators", "seats": ["ann", "bot:easy"], "rated": True}
    return client.post("/api/v1/matches/", json=table).raise_for_status().json()


def test_a_game_is_played_over_tls_and_rated_and_counted(site, ann):
    match, sent, rng = new_match(ann), -1, random.Random(1)
    with socket_of(site, ann, match, site.address) as socket:
        while match["status"] == "playing":
            said = json.loads(socket.recv(PATIENCE))
            sent = -1 if said["type"] == "error" else sent
            match = max(said.get("match", match), match, key=lambda each: each["version"])
            if 0 in match["to_act"] and sent < (step := match["step"]):
                socket.send(json.dumps({"move": rng.choice(match["moves"])["id"], "step": step}))
                sent = step
        token = {"Authorization": f"Bearer {site.environment['ROSARIUM_METRICS_TOKEN']}"}
        as_prometheus = token | {"Host": "web:8000"}
        metrics = httpx.get(f"{site.url}/metrics", headers=as_prometheus, timeout=PATIENCE).text
    figures = dict(re.findall(r"^rosarium_(\S+) (\S+)$", metrics, re.MULTILINE))
    assert float(figures["moves_total"]) == match["step"] <= float(figures["move_seconds_count"])
    assert float(figures["sockets"]) >= 1
    assert all(float(figures[f'queue_lag_seconds{{queue="{each}"}}']) >= 0 for each in QUEUES)
    assert ann.get("/metrics", headers=token).status_code == 404
    assert httpx.get(f"{site.url}/metrics", timeout=PATIENCE).status_code == 404
    record = f"/api/v1/records/{match['record']}/"
    eventually(lambda: ann.get(record).json()["seats"][0]["rating_after"])


def test_other_origins_and_oversized_requests_are_refused(site, ann):
    match = new_match(ann)
    with pytest.raises(InvalidStatus):
        socket_of(site, ann, match, "https://elsewhere.example")
    with socket_of(site, ann, match, site.address) as socket:
        socket.send(" " * 70_000)
        with pytest.raises(ConnectionClosedError, match="1009"):
            list(socket)
    assert ann.post("/api/v1/matches/", content=b" " * (2**21 + 1)).status_code == 413


def test_the_releases_worker_commands_are_still_all_that_a_site_needs():
    """So the figures above, one for each queue, show that its Compose file serves them all."""
    commands = [SERVICES[name]["command"] for name in SERVICES if "celery" in str(SERVICES[name])]
    assert [re.sub(r".* portal.celery | --concurrency.*", "", each) for each in commands] == [
        "worker --queues bots",
        "worker --queues results",
        "beat",
    ]


def test_limits_see_the_address_that_the_proxy_gives_and_no_other(site, ann):
    def guess(client, address):
        headers = {"X-Forwarded-For": address}
        form = {"login": "nobody", "password": "wrong"}
        return submit(client, "/accounts/login/", headers, **form).status_code

    client = browser(site)
    # Twice the limit can pass if a period ends meanwhile.
    assert 429 in (guess(client, f"203.0.113.{number}") for number in range(22))
    token = client.cookies["csrftoken"]
    as_proxy = {
        "X-Forwarded-Proto": "https",
        "Origin": site.address,
        "Cookie": f"csrftoken={token}",
    }
    behind = httpx.Client(base_url=site.url, headers=as_proxy, timeout=PATIENCE)
    behind.cookies.set("csrftoken", token)
    assert guess(behind, "203.0.113.99") == 200


def test_health_checks_tell_the_living_from_the_stuck(site):
    assert all("healthcheck" in service for service in SERVICES.values())
    assert all(process.is_healthy() for process in site.processes)
    for process in (site.webs[1], site.workers["beat"]):
        process.kill()
        (pulse := site.folder / process.name / "pulse").touch()
        os.utime(pulse, (0, 0))
        assert not process.is_healthy()


def test_the_log_is_json_without_the_keys(site):
    lines = [json.loads(line) for line in site.output().splitlines()]
    assert lines
    assert not [line for line in lines if line["level"] == "ERROR"]
    assert site.environment["ROSARIUM_SECRET_KEY"] not in site.output()


def test_compose_accepts_the_file_once_the_settings_are_filled_in(tmp_path):
    compose = program("docker-compose")
    folder = shutil.copytree(CHECKOUT / "deploy", tmp_path / "deploy")
    settings = (folder / "example.env").read_text()

    def check(text):
        (folder / ".env").write_text(text)
        return subprocess.run([compose, "config"], cwd=folder, capture_output=True, text=True)

    assert "Set it in .env" in check(settings).stderr
    filled = check(settings.replace("=\n", "=filled\n"))
    assert "postgresql://rosarium:filled@postgres/rosarium" in filled.stdout, filled.stderr
