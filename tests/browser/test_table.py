"""The shell that every table shares, tried on the quicker game."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.seat import Seat, sit_down

IN_SEAT_ORDER = {"options": {"first_seat_starts": True}}
NETWORK_DOWN = ["ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "WebSocket"]


def deal(*sitters, **settings):
    """A table whose first seat is to play, and can plant a flower with one click."""
    while True:
        seats = sit_down("pollinators", *sitters, **IN_SEAT_ORDER, **settings)
        if planting(seats[0].match()):
            return seats


def planting(match):
    return next((offer for offer in match["moves"] if offer["id"].startswith("plant ")), None)


def end_turn(seat):
    match = seat.wait_for_turn()
    seat.play(next(offer for offer in match["moves"] if offer["id"] == "end"), match)


@pytest.fixture
def alone(arrive):
    return deal(arrive("ann"), "bot:easy")[0]


def test_a_double_click_makes_one_move(alone):
    match = alone.match()
    alone.thing(planting(match)["clicks"][0]).hover()

    # The answer comes between the two clicks, and puts another card under the pointer.
    for count in (1, 2):
        alone.page.mouse.down(click_count=count)
        alone.page.mouse.up(click_count=count)
        alone.wait_for_answer(match)
    assert alone.match()["step"] == 1
    expect(alone.page.locator("[data-pick=picked]")).to_have_count(0)

    alone.page.get_by_role("button", name="Undo").dblclick(delay=100)
    assert alone.wait_until(lambda now: now["step"] > 1)["step"] == 2
    assert alone.match()["view"] == match["view"]


def tap_the_socket(seat, hear):
    """Open the page again, with `hear(page, message)` given all that the server says."""
    sent = []

    def stand_between(page):
        server = page.connect_to_server()
        page.on_message(lambda message: (sent.append(json.loads(message)), server.send(message)))
        server.on_message(lambda message: hear(page, message))

    seat.page.route_web_socket("**/ws/**", stand_between)
    with seat.page.expect_response("**/chat/**"):  # It is fetched once the socket is open.
        seat.page.reload()
    return sent


def test_a_move_goes_by_the_socket(alone):
    sent = tap_the_socket(alone, lambda page, message: page.send(message))
    alone.page.route("**/moves/", lambda route: None)  # An HTTP request would hang.
    match = alone.match()
    alone.play(planting(match), match)
    assert sent[0] == {"move": planting(match)["id"], "step": 0}


def test_a_move_whose_answers_were_lost_is_resent_and_made_once(alone):
    alone.person.allowed_errors += NETWORK_DOWN
    sent = tap_the_socket(alone, lambda page, message: None)

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json)
        answer = route.fetch()
        route.abort() if len(sent) == 2 else route.fulfill(response=answer)

    alone.page.route("**/moves/", lose_the_first_answer)
    match = alone.match()
    alone.play(planting(match), match)

    assert sent == [{"move": planting(match)["id"], "step": 0}] * 3
    assert alone.match()["step"] == 1
    expect(alone.page.locator("#toast")).to_be_empty()


def test_a_browser_that_was_offline_catches_up_by_itself(arrive):
    ann, bo = deal(arrive("ann"), arrive("bo"))
    bo.person.allowed_errors += NETWORK_DOWN
    bo.page.context.set_offline(True)
    expect(bo.page.locator("#reconnecting")).to_be_visible()

    end_turn(ann)
    ann.person.post(f"{ann.route}chat/", text="Still there?")
    expect(bo.page).not_to_have_title(re.compile("Your turn"))
    bo.page.context.set_offline(False)

    expect(bo.page).to_have_title(re.compile("Your turn"))
    expect(bo.page.locator("#reconnecting")).to_be_hidden()
    expect(bo.page.locator("#announcer")).to_contain_text("Your turn.")
    expect(bo.page.locator("#log")).to_contain_text(f"{ann.person.name} ends the turn")
    expect(bo.page.locator("#chat-lines")).to_contain_text("Still there?")


def test_markup_in_chat_stays_text_and_its_author_can_be_muted(arrive):
    ann, bo = deal(arrive("ann"), arrive("bo"))
    markup = "<img src=x onerror=alert(1)><b>{1}</b>"

    ann.page.get_by_label("Your message").fill(markup)
    ann.page.keyboard.press("Enter")

    said = bo.page.locator("#chat-lines .said")
    expect(said).to_have_text(markup)
    expect(said.locator("*")).to_have_count(0)
    bo.page.get_by_role("button", name=f"Mute {ann.person.name}").click()
    expect(said).to_have_count(0)
    bo.page.get_by_role("button", name="Unmute").click()
    expect(said).to_have_text(markup)


def test_on_touch_one_tap_inspects_and_a_second_chooses(arrive):
    (seat,) = deal(arrive("ann", **PHONE), "bot:easy")
    match = seat.match()
    offer = planting(match)

    seat.page.locator("[data-thing='pollinator:moth']").tap()
    expect(seat.page.get_by_role("tooltip")).to_contain_text(match["obstacles"]["pollinator:moth"])
    seat.thing(offer["clicks"][0]).tap()
    expect(seat.page.get_by_role("tooltip")).to_contain_text(offer["detail"])
    assert seat.match()["step"] == 0

    seat.thing(offer["clicks"][0]).tap()
    seat.wait_for_answer(match)
    assert seat.match()["step"] == 1


def test_a_new_decision_is_scrolled_into_view_and_fetches_no_pictures(arrive):
    ann, bo = deal(arrive("ann"), arrive("bo", viewport={"width": 390, "height": 400}))
    hand = bo.page.locator(".hand .cards")
    expect(hand).not_to_be_in_viewport()
    expect(bo.page.locator("symbol[id$=-bee], symbol[id$=-daisy]")).to_have_count(2)
    fetched = []
    bo.page.on("request", lambda request: fetched.append(request.url))

    end_turn(ann)

    expect(hand).to_be_in_viewport()
    assert [url for url in fetched if "/static/" in url] == []


def test_a_move_whose_piece_is_not_on_show_gets_a_button(alone):
    match = alone.match()
    alone.page.evaluate("document.querySelector('.hand').hidden = true")
    alone.page.set_viewport_size({"width": 1400, "height": 900})

    expect(alone.page.locator("#offers button")).to_have_count(len(match["moves"]))
    alone.play(planting(match), match)
    assert alone.match()["step"] == 1


def test_others_moves_are_shown_one_by_one(arrive):
    ann, bo = deal(arrive("ann"), arrive("bo", reduced_motion="no-preference"))
    moves_shown = bo.page.locator("#log li")
    held_back = bo.page.get_by_role("button", name="Skip ahead")
    bo.page.clock.pause_at(time.time() + 60)

    match = ann.match()
    ann.play(planting(match), match)
    expect(held_back).to_be_visible()
    bo.page.clock.run_for(1)
    expect(moves_shown).to_have_count(1)

    end_turn(ann)
    expect(held_back).to_be_visible()
    bo.page.clock.run_for(100)
    expect(moves_shown).to_have_count(1)
    bo.page.clock.run_for(1000)
    expect(moves_shown).to_have_count(2)


def test_a_spectator_sees_clocks_and_a_resignation_but_no_hand_and_the_rival_a_rematch(arrive):
    clock = {"kind": "live", "bank": 600, "increment": 10}
    ann, bo = deal(arrive("ann"), arrive("bo"), clock=clock)
    visitor = arrive()
    visitor.page.goto(ann.page.url)
    watcher = Seat(visitor)
    expect(ann.page.locator("#players")).to_contain_text("1 spectator")
    expect(watcher.page.locator(".acting .clock")).to_have_text(re.compile(r"9:\d\d"))
    expect(watcher.page.locator(".hand, [data-pick], #chat-form")).to_have_count(0)

    ann.page.get_by_text("Table", exact=True).click()
    ann.page.get_by_role("button", name="Resign").click()
    ann.page.get_by_role("button", name="Go ahead").click()

    for seat in (ann, bo, watcher):
        expect(seat.page.locator("#ending")).to_contain_text("without a result")

    ann.page.get_by_role("button", name="Rematch").click()
    expect(bo.page.locator("#ending")).to_contain_text(f"{ann.person.name} offers a rematch.")
    bo.page.get_by_role("button", name="Accept the rematch").click()
    expect(ann.page.locator(".hand")).to_be_visible()
    assert bo.page.url == ann.page.url


def test_a_game_is_played_by_keyboard_alone(alone):
    page = alone.page
    focus_is_kept = "document.activeElement.matches('#table *, dialog *')"
    while not page.evaluate("document.activeElement.matches('[data-pick]')"):
        page.keyboard.press("Tab")
    page.locator("[data-thing='pollinator:bee']").press("ArrowRight")
    expect(page.get_by_role("tooltip")).to_contain_text("Butterfly")

    while (match := alone.wait_for_turn())["status"] == "playing":
        assert page.evaluate(focus_is_kept)
        page.keyboard.press("n")
        while alone.is_choosing(match):
            page.keyboard.press("Enter")
        if page.locator("#confirm[open]").count():
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
        alone.wait_for_answer(match)

    alone.expect_ending()
    assert page.evaluate(focus_is_kept)
