"""The table on a small phone, and what a player does there between turns."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import lay_out, positions, with_the_fullest_estate
from tests.browser.seat import Seat, sit_down
from tests.browser.test_accessibility import check

SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
NARROWEST = {"width": 320, "height": 568}
DAYS = {"clock": {"kind": "days", "bank": 3 * 86400}, "options": {"first_seat_starts": True}}

OUT_OF_SIGHT = """() => {
    const floor = document.getElementById("dock").getBoundingClientRect().top;
    const ceiling = document.querySelector(".holdings")?.getBoundingClientRect().bottom ?? 0;
    return [...document.querySelectorAll('#board [data-pick="lit"]')].filter((piece) => {
        const { top, bottom } = piece.getBoundingClientRect();
        return piece.checkVisibility() && !piece.closest(".holdings")
            && (top < ceiling - 1 || bottom > floor + 1);
    }).map((piece) => piece.dataset.thing);
}"""
MISFITS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter(
        (each) => each.checkVisibility() && !each.closest(".visually-hidden, svg"));
    const targets = all("[data-pick], #dock :is(button, summary), .account summary");
    const small = targets.filter((each) => {
        const { width, height } = each.getBoundingClientRect();
        return Math.min(width, height) < 23.9;
    });
    const outside = all("#table *, .masthead *").filter((each) => {
        const { left, right } = each.getBoundingClientRect();
        return left < -0.5 || right > innerWidth + 0.5;
    });
    const spilling = all(".masthead button").filter((each) => each.scrollWidth > each.offsetWidth);
    const offCard = all(".flower .values .icon").filter((each) =>
        each.getBoundingClientRect().right > each.closest(".flower").getBoundingClientRect().right);
    const misfits = [...small, ...outside, ...spilling, ...offCard];
    return misfits.map((each) => each.outerHTML.slice(0, 120));
}"""


def table_of_long_names(arrive, game, **screen):
    me = arrive("W" * 26, **SMALL | screen)
    rivals = [arrive(letter * 26) for letter in "MQO"]
    match = me.post("matches/", game=game, seats=[each.name for each in (me, *rivals)], **DAYS)
    for rival in rivals:
        rival.post(f"matches/{match['id']}/join/")
    me.page.goto(f"/tables/{match['id']}/")
    seat = Seat(me)
    me.page.locator(".account summary").tap()
    me.page.get_by_role("button", name="First-game hints").tap()
    assert me.page.evaluate(MISFITS) == []
    return seat


def latest_of_each_decision():
    return {state.table.estates[0].steps[-1].kind: state for state in positions("rosalie")}


def check_each_tab(seat):
    seat.page.set_viewport_size(NARROWEST)
    for tab in seat.page.locator("#tabs button").all():
        tab.tap()
        expect(seat.page.locator("[data-away]:visible")).to_have_count(0)
        assert seat.page.evaluate(MISFITS) == []
        assert not seat.person.scrolls_sideways()
    check(seat.person)


def test_rosalie_turns_to_each_decision_and_fits_it_on_one_screen(arrive, site):
    seat = table_of_long_names(arrive, "rosalie", color_scheme="dark")
    page, decisions = seat.page, latest_of_each_decision()
    for kind, tab in [("buy", "Market"), ("care", "Garden"), ("action", "Actions")]:
        lay_out(site, seat, decisions[kind])
        expect(page.locator("#tabs [aria-pressed=true]")).to_contain_text(tab)
        for part in (".holdings", "#prompt"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(OUT_OF_SIGHT) == [], kind
    check(seat.person)

    buttons = page.locator("#offers button").count()
    page.get_by_role("button", name="Market", exact=True).tap()
    expect(page.locator("#tabs .calling")).to_contain_text("Actions")
    expect(page.locator("#offers button")).to_have_count(buttons)

    check_each_tab(lay_out(site, seat, with_the_fullest_estate(decisions["action"])))


def test_a_turn_of_pollinators_fits_on_one_screen(arrive, site):
    seat = table_of_long_names(arrive, "pollinators")
    *_, late = (state for state in positions("pollinators") if state.points_left)
    lay_out(site, seat, late)
    for part in (".meadow", ".home .garden", "#prompt"):
        expect(seat.page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert seat.page.evaluate(OUT_OF_SIGHT) == []
    check_each_tab(seat)


@pytest.fixture
def pair(arrive):
    return sit_down("pollinators", arrive("ann", **SMALL), arrive("bo", **SMALL), **DAYS)


def end_turn(seat):
    match = seat.wait_for_turn()
    seat.play(next(offer for offer in match["moves"] if offer["id"] == "end"), match)


def test_coming_back_shows_what_happened_and_leads_on_to_the_next_game(pair):
    ann, bo = pair
    other = bo.person.post(
        "matches/", game="pollinators", seats=[bo.person.name, "bot:easy"], **DAYS
    )
    end_turn(ann)
    bo.page.reload()

    expect(bo.page.locator("#since")).to_contain_text(f"{ann.person.name} ends the turn")
    expect(bo.page.locator("#since")).to_be_in_viewport(ratio=0.99)
    expect(bo.page.locator("#hint")).to_be_hidden()
    end_turn(bo)
    expect(bo.page.locator("#since")).to_be_hidden()
    bo.page.get_by_role("link", name="Next game").tap()
    bo.page.wait_for_url(f"**/tables/{other['id']}/")


def test_a_waiting_player_plans_a_turn_keeps_notes_and_nudges(pair):
    ann, bo = pair
    page = bo.page
    page.get_by_text("Plan ahead").click()
    page.get_by_role("button", name="Plan my next turn").click()
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    page.locator("[data-offer=end]").click()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Go ahead").click()
    expect(page.locator("#orders .badge")).to_have_text("1")
    assert bo.match()["step"] == 0

    page.locator(".account summary").click()
    page.get_by_role("button", name="Nudge").click()
    expect(page.locator("#toast")).to_contain_text(f"You nudged {ann.person.name}")

    page.get_by_role("button", name="Log", exact=True).click()
    page.get_by_text("Private notes").click()
    page.locator("#note").fill("\n</textarea> bees")
    page.locator("#note").blur()
    expect(page.locator("#note-status")).to_have_text("Saved.")

    end_turn(ann)
    page.reload()
    expect(page.locator("#since")).to_contain_text(f"{bo.person.name} ends the turn")
    expect(page.locator("#note")).to_have_value("\n</textarea> bees")


@pytest.mark.parametrize("width", [320, 360])
def test_the_sites_menu_is_one_row(arrive, width):
    page = arrive(viewport={"width": width, "height": 640}).page
    page.goto("/about/")
    links = page.get_by_role("navigation", name="Site").get_by_role("link").all()
    assert len({link.bounding_box()["y"] for link in links}) == 1
