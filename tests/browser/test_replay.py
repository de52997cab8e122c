import gzip
import re

from playwright.sync_api import expect

from tests.browser.finished_game import finish_a_game
from tests.site import CHECKOUT, Site


def test_a_replay_steps_jumps_and_links_to_a_move(arrive):
    ann = arrive("ann")
    seat = finish_a_game(ann)
    page = ann.page
    scores = [str(garden["score"]) for garden in seat.match()["view"]["gardens"]]
    shown = page.locator(".score b")

    page.get_by_role("link", name="Replay").click()
    expect(page.locator("#prompt")).to_contain_text("The deal.")
    expect(shown).to_have_text(["0", "0"])

    page.get_by_label("Last move").click()
    expect(shown).to_have_text(scores)

    page.get_by_label("Round", exact=True).select_option("3")
    expect(page.locator(".track")).to_contain_text("day 3 of 4")
    page.get_by_label("Previous move").click()
    expect(page.locator(".track")).to_contain_text("night 2 of 4")

    friend = arrive().page
    friend.goto(page.get_by_label("Link to this move").input_value())
    for panel in ("#prompt", "#board", "#log"):
        expect(friend.locator(panel)).to_have_text(page.locator(panel).text_content())

    before = page.locator("#position").input_value()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_value(str(int(before) + 1))


def test_the_first_releases_replay_has_its_final_score_and_captions_its_silent_moves(
    browser, tmp_path
):
    stored = CHECKOUT / "tests/portal/promises/0.1.0/site.sqlite3.gz"
    site = Site(tmp_path).with_database(gzip.decompress(stored.read_bytes()))
    with site, browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(f"{site.url}/records/j649crnrxgx7h2/replay/#move=5")
        expect(page.locator("#prompt")).to_have_text("Move 5 of 331. ann chooses a row in secret.")
        expect(page.locator(".stock.score")).to_contain_text("67final")
        captions = page.evaluate(
            """() => Array.from({ length: 45 }, () => {
                document.querySelector("[data-by='1']").click();
                return document.getElementById("prompt").textContent;
            })"""
        )
        assert [each for each in captions if not re.fullmatch(r"Move \d+ of 331\. .+", each)] == []
        page.get_by_label("Last move").click()
        expect(page.locator("#prompt")).to_contain_text("Final score: ann 67, bo 20.")
