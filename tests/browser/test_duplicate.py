from playwright.sync_api import expect

from tests.browser.test_accessibility import SCREENS, check

HOLD = "from tests.browser.duplicate_season import hold; print(hold())"


def test_a_newcomer_joins_the_house_club_compares_two_games_and_plays_a_deal(arrive, site):
    season = site.command("shell", "--no-imports", "--command", HOLD).strip()
    ann = arrive("ann", **SCREENS["dark phone"])
    page = ann.page
    page.goto("/")
    page.get_by_role("button", name="Join the Pollinators ladder").click()
    expect(page.get_by_role("heading", name="You are on rung")).to_be_visible()

    page.goto(f"{season}deals/")
    check(ann)
    page.get_by_role("link", name="Deal 1").click()
    expect(page.get_by_text("They parted")).to_be_visible()
    expect(page.locator("main .flower, main .plot").first).to_be_visible()
    check(ann)

    page.get_by_role("link", name="Standings").click()
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_role("button", name="Play this deal")).to_be_visible()
    check(ann)
    page.get_by_role("button", name="Play this deal").click()
    page.wait_for_url("/tables/*/")
