"""A club is founded and a tournament played to its podium, with nothing but the pages."""

from datetime import date

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.test_accessibility import check


def press(person, name):
    page = person.page
    button, link = (page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    button.or_(link).first.click()


def found_a_club(organiser):
    """Gives the link that invites people to it."""
    page = organiser.page
    for name in ("Clubs", "Found a club"):
        press(organiser, name)
    page.get_by_label("Name").fill("Bee Keepers")
    page.get_by_label("By invitation: anyone can look in").check()
    for name in ("Found the club", "Invite members", "Make a link"):
        press(organiser, name)
    link = page.get_by_label("Invitation for anyone with the link").input_value()
    check(organiser)
    return link


def set_up_a_knockout(organiser):
    page = organiser.page
    press(organiser, "Set up a competition")
    page.get_by_label("Pollinators").check()
    press(organiser, "Set up a knockout")
    page.get_by_label("Name").fill("Honey Cup")
    page.get_by_label("Players at a table").select_option("2")
    page.get_by_label("How it is played").select_option("table")
    page.get_by_label("Start", exact=True).fill(f"{date.today().year + 1}-07-01T19:00")
    expect(page.get_by_role("status")).to_contain_text("16 entrants play 4 rounds")
    check(organiser)
    press(organiser, "Open it for entries")


def fill_in(person, scores, button):
    for name, score in scores.items():
        person.page.get_by_label(f"Score of {name}").fill(str(score))
    press(person, button)


def test_a_club_is_founded_and_a_tournament_played_to_its_podium(arrive):
    olive = arrive("olive", by_the_pages=True, timezone_id="Europe/London")
    ann = arrive("ann", by_the_pages=True, **PHONE, color_scheme="dark", timezone_id="Asia/Tokyo")
    invitation = found_a_club(olive)
    set_up_a_knockout(olive)

    ann.page.goto(invitation)
    press(ann, f"Join as {ann.name}")
    expect(ann.page.get_by_role("link", name="Honey Cup")).to_contain_text("03:00 JST")
    check(ann)
    ann.page.get_by_role("link", name="Honey Cup").click()
    press(ann, "Enter")
    expect(ann.page.get_by_text("You are entered.")).to_be_visible()

    press(olive, "Enter a roster")
    olive.page.get_by_label("Names").fill(f"Tom\nUna\n{olive.name}")
    for name in ("Enter a roster", "Start now"):
        press(olive, name)
    expect(olive.page.get_by_text("4 entrants play 2 rounds")).to_be_visible()
    press(olive, "Start now")

    # Ann's page finds out by itself. She reports her game, and her rival confirms it.
    press(ann, "Enter the result")
    expect(ann.page.get_by_label(f"Score of {ann.name}")).to_be_visible()
    check(ann)
    fill_in(ann, {ann.name: 31, olive.name: 24}, "Send the result")
    press(ann, "Honey Cup")
    press(olive, "Confirm the result")

    for name in ("Organise", "Enter the result"):
        press(olive, name)
    fill_in(olive, {"Tom": 18, "Una": 27}, "Set the result")
    expect(olive.page.get_by_role("heading", name="Final: 0 of 1 ended")).to_be_visible()
    check(olive)
    press(olive, "Enter the result")
    fill_in(olive, {ann.name: 30, "Una": 29}, "Set the result")

    podium = ann.page.get_by_role("list", name="Podium").locator("strong")
    expect(podium).to_have_text([ann.name, "Una", "Tom"])
    cup = ann.page.url
    for tab in ("", "bracket/", "print/", "log/"):
        ann.page.goto(cup + tab)
        check(ann)


def test_a_leagues_pages_are_accessible(arrive):
    olive = arrive("olive", **PHONE)
    club = olive.post("clubs/", name="Rose Growers")["slug"]
    terms = {"kind": "league", "game": "rosalie", "over_the_table": True, "division_size": 4}
    league = olive.post("competitions/", club=club, name="Thursdays", **terms)["id"]
    here = f"competitions/{league}/"
    olive.post(f"{here}roster/", roster="\n".join(f"Guest number {n}" for n in range(12)))
    olive.page.goto(f"/{here}organise/divisions/")
    check(olive)
    olive.post(f"{here}start/")
    for fixture in olive.get(f"fixtures/?competition={league}")["results"][:2]:
        olive.post(f"fixtures/{fixture['id']}/result/", seats=[{"score": n} for n in range(4)])
    for tab in ("", "games/", "crosstable/", "rules/"):
        olive.page.goto(f"/{here}{tab}")
        check(olive)


def test_a_dispute_is_compared_and_then_ruled_on(arrive):
    olive, ann = arrive("olive"), arrive("ann", by_the_pages=True, **PHONE)
    club = olive.post("clubs/", name="Hive Minds", open=True)["slug"]
    terms = {"kind": "swiss", "game": "pollinators", "over_the_table": True, "seats": 3}
    cup = olive.post("competitions/", club=club, name="Honey Cup", **terms)["id"]
    for person in (olive, ann):
        person.post(f"competitions/{cup}/enter/")
    olive.post(f"competitions/{cup}/roster/", roster="Old Tom")
    olive.post(f"competitions/{cup}/start/")
    [game] = olive.get(f"fixtures/?competition={cup}")["results"]
    here = f"fixtures/{game['id']}/"
    olive.post(f"{here}report/", seats=[{"score": n} for n in (18, 18, 4)])
    ann.post(f"{here}report/", seats=[{"score": n} for n in (18, 28, 4)])

    ann.page.goto(f"/{here}")
    expect(ann.page.get_by_role("columnheader", name=f"Says {olive.name}")).to_be_visible()
    check(ann)

    olive.page.goto(f"/{here}organise/result/")
    for place, seat in enumerate(game["seats"], 1):
        olive.page.get_by_label(f"Place of {seat['player']}").select_option(str(place))
    press(olive, "Set the result")
    olive.page.get_by_label("Keep these places").check()
    check(olive)
    press(olive, "Set the result")
    expect(ann.page.get_by_text("28 · 2nd")).to_be_visible()
