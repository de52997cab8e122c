"""Browser tests drive the system's Chromium against a real `rosarium serve` on loopback."""

import math
import os
import shutil
import time
from collections import deque
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import Person
from tests.site import Site

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Without these, a headless Chromium spends most of its time on an emulated GPU and unseen windows.
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "SpareRendererForSitePerProcess",
]
PATIENCE_MS = 30_000
SIGN_UPS_A_MINUTE = (
    15  # The site takes only so many from one address, and a fast machine is faster.
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


# Not for the whole session: Playwright runs an event loop, under which Django refuses queries.
@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if path is None:
        reason = f"Browser tests need one of these on PATH: {', '.join(CHROMIUMS)}."
        if os.environ.get("ROSARIUM_REQUIRE_BROWSER") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LEAN)


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def site(browser, request):
    """The running site, which all tests share. It is not started when there is no browser."""
    return request.getfixturevalue("shared_site")


@pytest.fixture(scope="session")
def sign_ups():
    return deque([-math.inf] * SIGN_UPS_A_MINUTE, maxlen=SIGN_UPS_A_MINUTE)


@pytest.fixture
def arrive(browser, site, sign_ups):
    """Opens one more browser: `arrive("ann")` signs up, `arrive()` stays anonymous.

    Keywords go to Playwright's context. Any error in a browser's console fails the test.
    """
    people = []

    def arrive(name=None, **options):
        defaults = {
            "base_url": site.url,
            "viewport": {"width": 1440, "height": 900},
            "reduced_motion": "reduce",
        }
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        people.append(person := Person(context))
        if name:
            time.sleep(max(0, sign_ups[0] + 60 - time.monotonic()))
            person.sign_up(site.unused_name(name))
            sign_ups.append(time.monotonic())
        return person

    yield arrive
    errors = [error for person in people for error in person.unexpected_errors()]
    for person in people:
        person.page.context.close()
    assert not errors, f"{errors}\nThe server said:\n{site.output()}"
