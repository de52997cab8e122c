"""One round of each game against a bot, played with the mouse in Firefox and in WebKit."""

import json
import os
import shutil

import pytest

from tests.browser.dealing import SeededSite
from tests.browser.person import PASSWORD
from tests.browser.rosalie_player import plain_player
from tests.browser.seat import quoted
from tests.browser.test_pollinators import gardening
from tests.other_browsers.drivers import firefox, webkit
from tests.site import eventually

pytestmark = pytest.mark.other_browsers

BROWSERS = {firefox: ["firefox-esr"], webkit: ["WebKitWebDriver", "xvfb-run"]}
WAIT = 40
SEND = """((method, url, body, type) => fetch(url, {method, body, headers: {
    "Content-Type": type, "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1],
}}).then((answer) => answer.text()))"""
# Pieces may nest, so this finds a spot where a click goes to the one that is meant.
SPOT = """((selector) => {
    const piece = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
    if (!piece) return null;
    piece.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = piece.getBoundingClientRect();
    const shares = [0.5, 0.3, 0.7, 0.1, 0.9];
    return shares
        .flatMap((down) => shares.map((along) => [x + width * along, y + height * down]))
        .find((at) => document.elementFromPoint(...at)?.closest("[data-pick], button") === piece);
})"""
KEEP_ERRORS = """(window.errors = [], ["error", "unhandledrejection"].forEach((name) =>
    addEventListener(name, (event) => errors.push(String(event.message ?? event.reason)))))"""


class Visitor:
    """Someone at the site, in either browser."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def visit(self, path):
        self.driver.visit(f"{self.site.url}{path}")

    def call(self, function, *arguments):
        return self.driver.run(f"{function}(...{json.dumps(arguments)})")

    def sign_up(self, name):
        self.visit("/accounts/signup/")
        form = f"username={name}&password1={PASSWORD}&password2={PASSWORD}"
        self.call(SEND, "POST", "/accounts/signup/", form, "application/x-www-form-urlencoded")
        self.name = self.api("me/")["player"]

    def api(self, route, **body):
        method, text = ("POST", json.dumps(body)) if body else ("GET", None)
        return json.loads(self.call(SEND, method, f"/api/v1/{route}", text, "application/json"))

    def sees(self, selector):
        return self.call("((selector) => !!document.querySelector(selector))", selector)

    def click(self, selector):
        """Click it if it is on show."""
        if spot := self.call(SPOT, selector):
            self.driver.click(*spot)

    def wait_for_turn(self, route):
        """The match, once it waits for this person and the page shows it."""

        def shown():
            match = self.api(route)
            table = f"#table[data-turn=mine][data-version='{match['version']}']:not(.sending)"
            return self.sees(table) and match

        return eventually(shown, WAIT, pause=0.1)

    def play(self, offer, match):
        unmoved = f"#table[data-step='{match['step']}']"
        for name in offer["clicks"]:
            self.click(f"#board [data-pick][data-thing={quoted(name)}]")
        if self.sees(f"{unmoved}:not(.sending)") and not self.sees("dialog[open]"):
            self.click(f"#offers [data-offer={quoted(offer['id'])}]")

        def is_made():
            self.click("#confirm[open] [value=yes]")
            return not self.sees(unmoved)

        eventually(is_made, WAIT)


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_sqlite):
    site = SeededSite(tmp_path_factory.mktemp("site"))
    with site.with_database(migrated_sqlite.read_bytes()):
        yield site


@pytest.fixture(scope="module", params=BROWSERS, ids=lambda start: start.__name__)
def visitor(request, tmp_path_factory):
    start = request.param
    if missing := [program for program in BROWSERS[start] if not shutil.which(program)]:
        give_up = pytest.fail if os.environ.get("ROSARIUM_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up(f"This needs {' and '.join(missing)} on PATH.")
    with start(tmp_path_factory.mktemp(start.__name__)) as driver:
        visitor = Visitor(driver, request.getfixturevalue("site"))
        visitor.sign_up(start.__name__)
        yield visitor


@pytest.mark.parametrize("game", ["rosalie", "pollinators"])
def test_one_round(visitor, game, request):
    visitor.site.deal_for(request.node)
    made = visitor.api("matches/", game=game, seats=[visitor.name, "bot:easy"])
    route = f"matches/{made['id']}/"
    visitor.visit(f"/tables/{made['id']}/")
    visitor.driver.run(KEEP_ERRORS)
    match = visitor.wait_for_turn(route)
    choose = plain_player() if game == "rosalie" else gardening
    while match["round"] <= 1:
        visitor.play(choose(match), match)
        match = visitor.wait_for_turn(route)
    assert visitor.driver.run("errors") == []
    assert visitor.driver.run("document.documentElement.scrollWidth <= innerWidth")
