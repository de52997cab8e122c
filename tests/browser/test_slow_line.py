"""Pages on a slow line, left open, or used after their session has ended."""

from playwright.sync_api import expect

from tests.browser.person import PASSWORD
from tests.browser.rosalie_player import skip_to
from tests.browser.seat import sit_down
from tests.browser.test_rosalie_table import NO_CHOICES, play

REFUSALS = ["status of 40[14]", "WebSocket"]
POLL = "**/tables/*/?version=*"
UNREACHABLE = "The site cannot be reached just now"


def test_a_double_tap_opens_one_game_and_going_back_opens_another(arrive):
    visitor = arrive()
    page, first = visitor.page, []
    page.goto("/")

    def lose_the_first_answer(route):
        if first:
            return route.continue_()
        first.append(route.fetch(max_redirects=0).headers["location"])
        page.context.clear_cookies(name="sessionid")
        return route.fulfill(status=204)

    page.route("**/tables/quick/", lose_the_first_answer)
    button = page.get_by_role("button", name="Play solo")
    with page.expect_response("**/tables/quick/"):
        button.click(no_wait_after=True)
    button.click()
    page.wait_for_url(first[0])
    expect(page.locator("#prompt")).to_have_text("Choose your character.")

    page.go_back()
    button.click()
    page.wait_for_selector("#table[data-version]")
    assert not page.url.endswith(first[0])


def test_orders_ticked_before_any_answer_are_all_given(arrive):
    (seat,) = sit_down("rosalie", arrive("ann"), **NO_CHOICES)
    page, held = seat.page, []
    skip_to(seat, "row")
    play(seat, "row develop")
    page.route("**/orders/", lambda route: route.continue_() if held else held.append(route))
    page.get_by_text("Plan ahead").click()
    for name in ("Care for my garden", "Pass at this", "Take my income", "Pass at this"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("#orders .badge")).to_have_text("2")

    held[0].continue_()
    expect(page.locator("#table.sending")).to_have_count(0)
    given = [order["id"] for order in seat.match()["orders"] if order["active"]]
    assert given == ["care 1", "income 1"]
    expect(page.locator("#orders .badge")).to_have_text("2")


def test_a_player_who_is_signed_out_at_a_table_signs_in_and_returns(arrive):
    ann = arrive("ann")
    ann.allowed_errors += REFUSALS
    page = ann.page
    for private in (True, False):
        sit_down("pollinators", ann, "bot:easy", private=private)
        table = page.url
        token = page.locator("body").get_attribute("data-csrf")
        page.request.post("/accounts/logout/", form={"csrfmiddlewaretoken": token})

        page.get_by_role("link", name="Sign in to return to this game").click()
        page.fill("[name=login]", ann.name)
        page.fill("[name=password]", PASSWORD)
        page.click("main form button")
        page.wait_for_url(table)
        expect(page.locator(".hand")).to_be_visible()


def test_a_page_that_refreshes_itself_keeps_what_was_entered(arrive):
    page = arrive().page
    row = '<form><input type="hidden" name="who" value="{0}"><input name="note" class="{0}"></form>'
    tick = '<input type="checkbox" name="rival" value="{0}">'

    def lobby(*names):
        rows, ticks = ("".join(map(each.format, names)) for each in (row, tick))
        return f"""<div id="lobby" hx-get="/" hx-trigger="poll" hx-swap="outerHTML">
            {rows}<form>{ticks}<select name="place"><option>1<option>2</select></form></div>"""

    def refresh(*names):
        page.route("/", lambda route: route.fulfill(body=lobby(*names)))
        page.clock.fast_forward(5000)
        page.evaluate("htmx.trigger('#lobby', 'poll')")
        expect(page.locator("[name=note]")).to_have_count(len(names))

    page.clock.install()
    page.goto("/")
    page.evaluate(
        "(html) => htmx.swap('#lobby', html, {swapStyle: 'outerHTML', settleDelay: 0})",
        lobby("bo", "cy"),
    )
    page.check("[name=rival][value=bo]")
    page.select_option("[name=place]", "2")
    page.locator(".cy").press_sequentially("half ty")

    refresh("ann", "bo", "cy")
    page.keyboard.type("ped")
    notes = page.locator("[name=note]").evaluate_all("(all) => all.map((each) => each.value)")
    assert notes == ["", "", "half typed"]
    expect(page.locator("[name=rival]:checked")).to_have_attribute("value", "bo")
    expect(page.locator("[name=place]")).to_have_value("2")


def wait_at_an_open_table(person, answer):
    """Returns once the page has asked whether the game has begun. `answer` handles the request."""
    table = person.post("matches/", game="pollinators", seats=[person.name, None])
    person.page.route(POLL, answer)
    with person.page.expect_request(POLL):
        person.page.goto(f"/tables/{table['id']}/")


def test_leaving_a_page_while_it_refreshes_is_no_error(arrive):
    ann = arrive("ann")
    wait_at_an_open_table(ann, lambda route: None)

    # The browser does the same to a page's requests as another page replaces it.
    with ann.page.expect_event("requestfailed"):
        ann.page.evaluate("window.stop()")

    expect(ann.page.get_by_text(UNREACHABLE)).to_have_count(0)
    assert ann.unexpected_errors() == []


def test_a_refresh_that_fails_is_reported(arrive):
    ann = arrive("ann")
    ann.allowed_errors += ["ERR_FAILED", "htmx:sendError"]
    wait_at_an_open_table(ann, lambda route: route.abort())

    expect(ann.page.get_by_text(UNREACHABLE)).to_be_visible()
    assert any("htmx:sendError" in error for error in ann.errors)
