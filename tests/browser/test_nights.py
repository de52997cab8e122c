"""An organiser plans and runs a night, and a member takes part from a phone."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_accessibility import SCREENS, check
from tests.browser.test_competitions import press


def plan_tonight(organiser):
    page, soon = organiser.page, datetime.now(UTC) + timedelta(hours=1)
    press(organiser, "Plan a night")
    page.get_by_label("Starts").fill(f"{soon:%Y-%m-%dT%H:%M}")
    page.get_by_label("Repeats", exact=True).select_option("weekly")
    page.get_by_label("Place").fill("The Rose and Crown")
    page.get_by_label("Nights that count").fill("5")
    check(organiser)
    press(organiser, "Plan it")
    check(organiser)


def seat_everyone(organiser, member):
    page = organiser.page
    for name in ("Overview", "Run the night"):
        press(organiser, name)
    page.get_by_role("checkbox", name=member.name).check()
    page.get_by_text("1 other member").click()
    page.get_by_role("checkbox", name=organiser.name).check()
    page.get_by_label("A new guest's name").fill("Liv")
    press(organiser, "Save who is here")
    expect(page.get_by_role("heading", name="Who is here: 3")).to_be_visible()
    press(organiser, "Seat round 1")
    expect(page.get_by_role("heading", name="Table 1")).to_be_visible()
    press(organiser, "Start")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    check(organiser)


def test_a_night_from_its_planning_to_its_standings(arrive):
    olive, ann = arrive("olive", timezone_id="UTC"), arrive("ann", **SCREENS["dark phone"])
    slug = olive.post("clubs/", name=f"Nights of {olive.name}", open=True)["slug"]
    ann.post(f"clubs/{slug}/join/")
    front, phone = f"/clubs/{slug}/", ann.page
    olive.page.goto(front)
    plan_tonight(olive)

    phone.goto(front)
    press(ann, "Yes")
    expect(phone.get_by_text("1 coming")).to_be_visible()
    seat_everyone(olive, ann)

    phone.reload()
    check(ann)
    phone.get_by_role("link", name="Enter the result").click()
    for name, score in {ann.name: 140, olive.name: 120, "Liv": 90}.items():
        phone.get_by_label(f"Score of {name}").fill(str(score))
    check(ann)
    press(ann, "Send the result")
    expect(phone.get_by_text("Awaiting confirmation")).to_be_visible()
    phone.get_by_role("link", name="table 1").click()
    check(ann)

    # The organiser's page follows by itself, and offers the next round.
    expect(olive.page.get_by_role("button", name="Seat round 2")).to_be_enabled()
    for name in ("Check the result", "Confirm the result"):
        press(olive, name)
    olive.page.get_by_role("link", name="table 1").click()
    press(olive, "Projector")
    expect(olive.page.get_by_role("row", name=f"1 {ann.name} 1 10")).to_have_count(2)
    expect(olive.page.get_by_role("timer")).to_be_visible()
    check(olive)


def test_a_cardboard_game_with_the_score_pad_and_the_organisers_pages_on_a_phone(arrive):
    olive = arrive("olive", **SCREENS["dark phone"])
    slug = olive.post("clubs/", name=f"Games of {olive.name}")["slug"]
    olive.post(f"clubs/{slug}/guests/", name="Liv")
    page = olive.page
    page.goto(f"/clubs/{slug}/")
    press(olive, "Record a game")
    page.get_by_label("Player 2", exact=True).fill("Liv")
    check(olive)
    page.get_by_text("Score pad").click()
    for seat, points in enumerate([(30, -4), (12, 8)]):
        for row, each in enumerate(points):
            page.locator(f".pad [data-seat='{seat}']").nth(row).fill(str(each))
    expect(page.get_by_label("Score of player 1")).to_have_value("26")
    check(olive)
    press(olive, "Record the game")
    expect(page.get_by_text("Finished")).to_be_visible()
    check(olive)

    page.goto(f"/clubs/{slug}/activity/")
    check(olive)
    press(olive, "News")
    page.get_by_label("Announcement").fill("We have a new hall.")
    press(olive, "Announce it")
    press(olive, "Overview")
    expect(page.get_by_text("We have a new hall.")).to_be_visible()
    check(olive)
