"""axe-core finds nothing serious, and no page scrolls sideways."""

import pytest
from playwright.sync_api import expect

from tests.browser.finished_game import finish_a_game
from tests.browser.person import PHONE
from tests.browser.rosalie_player import skip_to
from tests.browser.seat import sit_down

SCREENS = {"light desktop": {}, "dark phone": PHONE | {"color_scheme": "dark"}}
OPEN_PAGES = [
    "/",
    "/accounts/login/",
    "/accounts/signup/",
    "/games/pollinators/",
    "/games/pollinators/cards/",
    "/games/rosalie/",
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


@pytest.mark.parametrize(
    ("name", "decision"), [("light desktop", "card"), ("dark phone", "action")]
)
def test_rosalies_table(arrive, name, decision):
    ann = arrive("ann-of-the-very-long-name", **SCREENS[name])
    (seat,) = sit_down("rosalie", ann, *["bot:easy"] * 3)
    skip_to(seat, decision)
    check(ann)


def test_rosalies_cards(arrive):
    visitor = arrive(**SCREENS["dark phone"])
    visitor.page.goto("/games/rosalie/cards/")
    expect(visitor.page.locator(".card-entry .flower")).to_have_count(8 + 48 + 36)
    check(visitor)
