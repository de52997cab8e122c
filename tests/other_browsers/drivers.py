"""Drives Debian's Firefox and WebKit, which Playwright cannot: it needs builds of its own.

Firefox speaks WebDriver BiDi by itself, and WebKit comes with a WebDriver server. Each driver can
`visit` a page, `run` a script that gives JSON, and `click` at a point.

Both browsers get a proxy on a loopback port where nothing listens. Only the site bypasses it, so
their background requests go nowhere.
"""

import itertools
import json
import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
from websockets.sync.client import connect

from tests.site import PATIENCE, eventually

WIDTH, HEIGHT = 1440, 900


def mouse_click(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@contextmanager
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def running(command, folder, **environment):
    """Run a program with `folder` as its home, give its log, and end it with its children."""
    log = folder / "browser.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **environment},
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    try:
        yield log
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)
        print(log.read_text())


class Firefox:
    def __init__(self, connection):
        self.connection, self.ids = connection, itertools.count(1)
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **params):
        number = next(self.ids)
        self.connection.send(json.dumps({"id": number, "method": method, "params": params}))
        answer = json.loads(self.connection.recv(PATIENCE))
        assert (answer["id"], answer["type"]) == (number, "success"), answer
        return answer["result"]

    def visit(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def run(self, expression):
        answer = self.ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self.tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self.ask("input.performActions", context=self.tab, actions=mouse_click(x, y))


@contextmanager
def firefox(folder):
    with closed_port() as nowhere:
        preferences = {
            "network.proxy.type": 1,
            **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
            **{f"network.proxy.{kind}_port": nowhere for kind in ("http", "ssl")},
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "dom.push.connection.enabled": False,
            "ui.prefersReducedMotion": 1,
        }
        lines = [f'user_pref("{name}", {json.dumps(to)});' for name, to in preferences.items()]
        (folder / "user.js").write_text("\n".join(lines))
        command = ["firefox-esr", "--headless", "--no-remote", "--profile", folder]
        size = {"MOZ_HEADLESS_WIDTH": str(WIDTH), "MOZ_HEADLESS_HEIGHT": str(HEIGHT)}
        with running([*command, "--remote-debugging-port", "0"], folder, **size) as log:
            address = eventually(lambda: re.search(r"ws://127\.0\.0\.1:\d+", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None, max_size=None) as connection:
                yield Firefox(connection)


class WebKit:
    def __init__(self, client, proxy):
        self.client = client
        manual = {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        wanted = {"alwaysMatch": {"proxy": {"proxyType": "manual", **manual}}}
        self.session = f"/session/{self.ask('/session', capabilities=wanted)['sessionId']}"
        self.ask(f"{self.session}/window/rect", width=WIDTH, height=HEIGHT)

    def ask(self, path, **body):
        answer = self.client.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def visit(self, url):
        self.ask(f"{self.session}/url", url=url)

    def run(self, expression):
        script = f"return (async () => JSON.stringify((await ({expression})) ?? null))()"
        return json.loads(self.ask(f"{self.session}/execute/sync", script=script, args=[]))

    def click(self, x, y):
        self.ask(f"{self.session}/actions", actions=mouse_click(x, y))


@contextmanager
def webkit(folder):
    with closed_port() as port:
        address = f"http://127.0.0.1:{port}"
    screen = ["xvfb-run", "--auto-servernum", f"--server-args=-screen 0 {WIDTH}x{HEIGHT}x24"]
    # Without a graphics card, compositing takes most of the time.
    plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "TMPDIR": str(folder)}
    with (
        closed_port() as nowhere,
        running([*screen, "WebKitWebDriver", f"--port={port}"], folder, **plain),
        httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as client,
    ):

        def is_ready():
            with suppress(httpx.ConnectError):
                return client.get("/status").is_success

        eventually(is_ready)
        driver = WebKit(client, f"127.0.0.1:{nowhere}")
        try:
            yield driver
        finally:
            client.delete(driver.session)
