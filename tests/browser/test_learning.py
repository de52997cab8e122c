"""The guided game, the illustrated pages, the score display and the log."""

from playwright.sync_api import expect

from games import get_game
from tests.browser.finished_game import finish_a_game
from tests.browser.seat import Seat
from tests.browser.test_accessibility import SCREENS, check

DARK_PHONE = SCREENS["dark phone"]
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
# The lit piece, or else the step's panel, is in the open tab and clear of the dock.
IS_IN_VIEW = """() => {
    const lit = [...document.querySelectorAll('#board [data-advised][data-pick="lit"]')];
    const floor = document.getElementById("dock").getBoundingClientRect().top;
    return (lit.length ? lit : [...document.querySelectorAll("[data-featured]")]).some((each) => {
        const { top, height } = each.getBoundingClientRect();
        return height > 0 && top + height / 2 > 0 && top + height / 2 < floor;
    });
}"""


def begin(person, title):
    person.page.goto("/")
    person.page.get_by_role("button", name=f"Learn by playing : {title}").click()
    return Seat(person)


def follow(page, steps):
    """Do what each step asks, with the one button that it offers."""
    for step in steps:
        expect(page.locator(".lesson-title > b")).to_have_text(step.title)
        page.wait_for_function(IS_IN_VIEW)
        if not step.moves:
            page.get_by_role("button", name="Next").click()
        for move in step.moves:
            page.click(f'#offers [data-offer="{move}"]')


def test_a_visitor_learns_pollinators_on_a_phone_with_a_break(arrive):
    visitor, steps = arrive(**DARK_PHONE), get_game("pollinators").lesson.steps
    page = begin(visitor, "Pollinators").page
    expect(page.locator("[data-panel=meadow]")).to_be_hidden()
    check(visitor)
    pause = next(number for number, step in enumerate(steps) if step.rival) + 1
    follow(page, steps[:pause])
    expect(page.locator(".lesson")).to_contain_text(steps[pause].title)
    page.reload()
    follow(page, steps[pause:-1])
    page.get_by_role("button", name="Play on").click()
    expect(page.locator(".lesson, [data-veiled]")).to_have_count(0)
    expect(page.locator("#offers [data-offer=end]")).to_be_visible()


def test_every_step_of_rosalies_guide_is_in_view_on_a_small_phone(arrive):
    visitor = arrive(**SMALL_PHONE)
    visitor.page.goto("/")
    expect(
        visitor.page.get_by_role("button", name="Learn by playing : Rosalie")
    ).to_be_in_viewport()
    page = begin(visitor, "Rosalie").page
    follow(page, get_game("rosalie").lesson.steps[:-1])
    expect(page.locator(".score .par")).to_be_in_viewport()
    assert not visitor.scrolls_sideways()
    page.get_by_role("button", name="Play on").click()
    expect(page.locator(".lesson, [data-veiled]")).to_have_count(0)
    expect(page.locator("#hint")).to_be_hidden()
    page.locator("#tabs [data-key=Market]").click()
    expect(page.get_by_role("heading", name="Round 3, Spring")).to_be_in_viewport()


def test_rosalies_guide_follows_an_undo_and_can_be_left(arrive):
    visitor, steps = arrive(), get_game("rosalie").lesson.steps
    seat = begin(visitor, "Rosalie")
    page, buying = seat.page, next(n for n, step in enumerate(steps) if step.id == "action")
    follow(page, steps[: buying + 1])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".lesson-title > b")).to_have_text(steps[buying].title)
    expect(page.locator(".score .par")).to_contain_text("par")

    page.get_by_role("button", name="Leave the guide").click()
    expect(page.locator("[data-veiled]")).to_have_count(0)
    for _ in range(3):
        visitor.post(f"{seat.route}moves/", move="repay debt", step=seat.match()["step"])
    expect(page.locator("#log li").last).to_contain_text("repays 1 Debt (3 times).")
    expect(page.get_by_role("button", name="Resume the guide")).to_have_count(0)


def test_the_illustrated_pages(arrive):
    visitor = arrive(**DARK_PHONE | SMALL_PHONE)
    for path in ("rosalie/table", "rosalie/turn", "rosalie/advice/nana", "pollinators/turn"):
        visitor.page.goto(f"/games/{path}/")
        expect(visitor.page.locator("[data-figure]:not(:has(> * > *))")).to_have_count(0)
        check(visitor)
    visitor.page.goto("/games/rosalie/")
    expect(visitor.page.locator(".callout")).to_have_count(10)


def test_a_record_shows_the_final_gardens(arrive):
    ann = arrive("ann", **DARK_PHONE)
    finish_a_game(ann)
    ann.page.get_by_role("link", name="See the record").click()
    expect(ann.page.locator("[data-figure] .garden")).to_have_count(2)
    expect(ann.page.locator("[data-figure]").get_by_text(ann.name, exact=True)).to_have_count(1)
    check(ann)
