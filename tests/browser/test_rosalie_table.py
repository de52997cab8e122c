"""How the Rosalie table guides a player."""

from playwright.sync_api import expect

from games import get_game
from games.rosalie.table import Step
from tests.browser.person import PASSWORD, PHONE
from tests.browser.positions import lay_out, positions, with_the_fullest_estate
from tests.browser.rosalie_player import plain_player, skip_to
from tests.browser.seat import KeyboardSeat, Seat, sit_down

NO_CHOICES = {"options": {"random_characters": True, "first_game": True}}


def play(seat, move):
    match = seat.match()
    seat.play(next(offer for offer in match["moves"] if offer["id"] == move), match)
    return seat.match()


def estate(match):
    return match["view"]["estates"][match["seat"]]


def test_a_choice_shows_its_cost_its_obstacle_or_its_warning(arrive):
    (seat,) = sit_down("rosalie", arrive("ann"), **NO_CHOICES)
    page, tooltip = seat.page, seat.page.get_by_role("tooltip")
    match = skip_to(seat, "row")
    for part in (".holdings", ".garden", ".action-board", "#prompt"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    seat.thing("row:present").click()
    expect(page.get_by_role("dialog")).to_contain_text("nothing to sell")
    page.get_by_role("button", name="Go back").click()
    assert seat.match()["step"] == match["step"]

    play(seat, "row develop")
    seat.thing("row:develop").hover()
    expect(tooltip).to_contain_text("Use 1 Gardener.")
    page.locator("[data-thing='row:present']").hover()
    expect(tooltip).to_contain_text("Present cannot be copied.")

    debt = estate(match)["debt"]
    seat.thing("money:debt").click()
    page.locator("#offers").get_by_role("button", name="Repay 1 Debt").click()
    expect(page.locator("[data-thing='money:debt'] b")).to_have_text(str(debt - 1))
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[data-thing='money:debt'] b")).to_have_text(str(debt))

    page.get_by_text("Table", exact=True).click()
    page.get_by_role("button", name="Show all warnings again").click()
    expect(page.locator("#unmute-warnings")).to_be_hidden()


def test_a_care_plan_is_edited_with_single_taps(arrive):
    ann = arrive("ann", **PHONE)
    (seat,) = sit_down("rosalie", ann, **NO_CHOICES)
    skip_to(seat, "care", plain_player(liked=["research"]))
    page = seat.page
    expect(page.locator(".planner")).to_be_in_viewport()

    page.get_by_role("button", name="Edit the plan").tap()
    before = estate(seat.wait_until(lambda now: any(estate(now)["plan"].values())))["plan"]
    page.wait_for_timeout(300)  # Any sooner, it would be half of a double tap.
    page.get_by_role("button", name="One Gardener more").tap()

    seat.wait_until(lambda now: estate(now)["plan"]["gardeners"] == before["gardeners"] + 1)
    expect(page.locator("#offers .primary")).to_contain_text("as planned")
    assert not ann.scrolls_sideways()


def in_a_full_garden(arrive, site, step):
    seat, *_ = sit_down("rosalie", *map(arrive, ("ann", "bo", "cy", "di")))
    state = with_the_fullest_estate(
        next(each for each in positions("rosalie") if each.table.estates[0].row)
    )
    state.table.estates[0].push(step)
    state.refresh()
    return lay_out(site, seat, state)


def test_a_sale_is_made_by_keyboard(arrive, site):
    seat = KeyboardSeat(in_a_full_garden(arrive, site, Step("sale")).person)
    coins = estate(seat.match())["coins"]

    assert estate(play(seat, "sell blue coins"))["coins"] > coins


def test_a_flower_that_can_be_harvested_or_replaced_has_a_button_for_each(arrive, site):
    new = min(get_game("rosalie").newest_edition.values.basic_flowers, key=len)
    seat = in_a_full_garden(arrive, site, Step("plant", new))
    match, plot = seat.match(), seat.thing("plot:r1c1")
    old = estate(match)["plots"]["r1c1"]["flower"]
    for piece in (plot, seat.thing(f"flower:{old}")):
        expect(piece).to_have_role("button")
        piece.click(trial=True)
    assert seat.person.accessibility_faults() == []

    assert estate(play(seat, "plant r1c1"))["plots"]["r1c1"]["flower"] == new


def test_a_standing_order_is_given_and_followed(arrive):
    ann = arrive("ann")
    (seat,) = sit_down("rosalie", ann, **NO_CHOICES)
    page = seat.page
    skip_to(seat, "row")
    play(seat, "row develop")
    page.get_by_text("Plan ahead").click()
    page.get_by_role("button", name="Next cycle").first.click()
    page.get_by_role("button", name="Care for my garden as suggested").click()
    expect(page.locator("#orders .badge")).to_have_text("2")
    page.keyboard.press("Escape")

    play(seat, "research 1")
    match = play(seat, "end")
    assert (match["view"]["cycle"], match["view"]["phase"]) == (2, "actions")
    expect(page.locator("#log .since")).to_contain_text("Mio takes")


def test_a_visitor_keeps_a_game_by_signing_up(arrive, site):
    visitor = arrive()
    page = visitor.page
    page.goto("/")
    page.get_by_role("button", name="Play solo").click()
    play(Seat(visitor), "character nana")
    table = page.url

    page.get_by_text("Table", exact=True).click()
    page.get_by_role("link", name="Sign up to keep this game").first.click()
    page.fill("[name=username]", name := site.unused_name("visitor-no-more"))
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.click("main form button")

    page.wait_for_url(table)
    expect(page.locator("#players")).to_contain_text(name)
    expect(page.locator("#prompt")).to_contain_text("Starter Contracts")
