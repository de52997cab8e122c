from playwright.sync_api import expect

from tests.browser.finished_game import finish_a_game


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
