"""The coach, a review, a puzzle and a second try, on a dark phone."""

import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.seat import Seat, sit_down
from tests.browser.test_accessibility import check


def pass_to_the_end(seat):
    """Throw every turn away, which any bot's weights call a mistake."""
    while (match := seat.wait_for_turn())["status"] == "playing":
        seat.person.post(f"{seat.route}moves/", move="end", step=match["step"])
    seat.expect_ending()


def test_from_a_hint_to_a_review_a_puzzle_and_a_second_try(arrive):
    ann = arrive("ann", color_scheme="dark", **PHONE)
    page = ann.page
    (seat,) = sit_down("pollinators", ann, "bot:easy")
    seat.wait_for_turn()
    page.locator("[data-action=coachHint]").click()
    expect(page.locator("#guidance")).to_contain_text("Coach")
    expect(page.locator("#offers [data-advised]")).to_be_visible()
    pass_to_the_end(seat)

    page.get_by_role("button", name="Review").click()
    expect(page.locator(".costliest > li").first).to_contain_text("Cost about")
    check(ann)
    review = page.url

    page.get_by_role("link", name="Show on the table").first.click()
    expect(page.locator("#prompt")).to_contain_text("The better turn, 1 of")
    before = page.locator("#board").inner_html()
    page.get_by_label("Next move").click()
    assert page.locator("#board").inner_html() != before
    check(ann)

    page.goto("/puzzles/")
    check(ann)
    page.get_by_role("link", name=re.compile("Solve the next")).click()
    page.locator("[data-offer=end]").click()
    expect(page.locator("#unsolved")).to_be_visible()
    check(ann)
    page.get_by_role("button", name="Start over").click()
    expect(page.locator("#task")).to_be_visible()

    page.goto(review)
    page.get_by_role("button", name="Try again").first.click()
    expect(page.get_by_text("For practice.")).to_be_visible()
    pass_to_the_end(Seat(ann))
    expect(page.locator("#first-try")).to_contain_text("the first time")
