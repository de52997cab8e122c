"""Browser tests drive the system's Chromium against a real `rosarium serve` on loopback."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.dealing import SeededSite
from tests.browser.person import Person
from tests.push_service import PushService

# The first has no windows or toolbars to draw, which makes it the quickest.
CHROMIUMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
# Without these, a headless Chromium spends most of its time on an emulated GPU and unseen windows.
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "SpareRendererForSitePerProcess",
]
PATIENCE_MS = 30_000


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
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory, migrated_sqlite, push_service):
    site = SeededSite(tmp_path_factory.mktemp("site"), ROSARIUM_PUSH_HOSTS=push_service.origin)
    with site.with_database(migrated_sqlite.read_bytes()):
        yield site


@pytest.fixture
def site(browser, request):
    """The running site, which all tests share. It is not started when there is no browser."""
    return request.getfixturevalue("shared_site").deal_for(request.node)


@pytest.fixture
def arrive(browser, site):
    """Opens one more browser: `arrive("ann")` signs up, `arrive()` stays anonymous.

    With `by_the_pages` it fills in the sign-up form, and ends in the lobby.
    Other keywords go to Playwright's context. Any error in a browser's console fails the test.
    """
    people = []

    def arrive(name=None, by_the_pages=False, **options):
        defaults = {
            "base_url": site.url,
            "viewport": {"width": 1440, "height": 900},
            "reduced_motion": "reduce",
            "service_workers": "block",  # A test could not intercept the requests that one makes.
        }
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        people.append(person := Person(context))
        if name:
            sign_up = person.sign_up if by_the_pages else person.sign_up_unseen
            sign_up(site.unused_name(name))
        return person

    yield arrive
    errors = [error for person in people for error in person.unexpected_errors()]
    for person in people:
        person.page.context.close()
    assert not errors, f"{errors}\nThe server said:\n{site.output()}"
