"""axe-core finds nothing serious, and no page scrolls sideways."""

import pytest
from playwright.sync_api import expect

from tests.browser.finished_game import finish_a_game
from tests.browser.person import PHONE
from tests.browser.seat import sit_down

SCREENS = {"light desktop": {}, "dark phone": PHONE | {"color_scheme": "dark"}}
OPEN_PAGES = [
    "/",
    "/accounts/login/",
    "/accounts/signup/",
    "/games/pollinators/",
    "/games/pollinators/cards/",
]
OWN_PAGES = ["/", "/tables/new/", "/settings/", "/notices/", "/accounts/password/change/"]


@pytest.fixture(params=SCREENS.values(), ids=SCREENS)
def screen(request):
    return request.param


def check(person):
    assert person.accessibility_faults() == [], person.page.url
    assert not person.scrolls_sideways(), person.page.url


@pytest.mark.parametrize(("name", "paths"), [(None, OPEN_PAGES), ("ann", OWN_PAGES)])
def test_the_lobby_and_account_pages(arrive, screen, name, paths):
    person = arrive(name, **screen)
    for path in paths:
        person.page.goto(path)
        check(person)


def test_the_table_its_ending_and_its_replay(arrive, screen):
    ann = arrive("ann-of-the-very-long-name", **screen)
    (seat,) = sit_down("pollinators", ann, *["bot:easy"] * 3)
    match = seat.wait_for_turn()
    ann.post(f"{seat.route}moves/", move="end", step=match["step"])
    seat.wait_for_turn()
    check(ann)

    finish_a_game(ann)
    check(ann)

    ann.page.get_by_role("link", name="Replay").click()
    ann.page.get_by_label("Last move").click()
    expect(ann.page.locator(".track")).to_contain_text("The end")
    check(ann)
