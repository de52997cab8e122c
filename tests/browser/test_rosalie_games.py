"""Whole games of Rosalie, from signing up to the figures that they change."""

import re

from playwright.sync_api import expect

from games import get_game
from tests.browser.rosalie_player import plain_player
from tests.browser.seat import KeyboardSeat, Seat, play_out
from tests.site import eventually

CHARACTERS = {character.id: character.label for character in get_game("rosalie").characters}
COARSE = {"device_scale_factor": 0.25}  # Fewer pixels to paint, over hundreds of moves.


def row_of(page, name):
    return page.get_by_role("row").filter(has=page.get_by_role("link", name=name, exact=True)).first


def character_figures(person):
    rows = person.get("characters/?game=rosalie")["results"]
    return {row["character"]: (row["games"], row["wins"]) for row in rows}


def test_two_people_and_a_bot_play_a_rated_game_that_is_recorded_and_counted(arrive):
    people = ann, bo = arrive("ann", by_the_pages=True, **COARSE), arrive("bo", **COARSE)
    figures = character_figures(ann)
    ann.page.goto("/tables/new/?game=rosalie")
    ann.page.get_by_label("Seat 3").select_option(label="Easy bot")
    ann.page.get_by_role("button", name="Open the table").click()
    bo.page.goto(ann.page.locator("#link").input_value())
    bo.page.get_by_role("button", name="Join the table").click()
    seats = [Seat(ann), Seat(bo)]

    players = plain_player(), plain_player(liked=["research", "end"])
    end = play_out(seats, lambda match: players[match["seat"]](match))

    assert (end["status"], end["view"]["round"]) == ("finished", 7)
    for seat in seats:
        expect(seat.page.locator("#ending .rating-change")).to_have_count(3)
    results = ann.get(f"records/{end['record']}/")["seats"]
    assert sorted(result["place"] for result in results) == [1, 2, 3]
    for result in results:
        if result["place"] != 2:
            assert (result["rating_after"] > result["rating_before"]) == (result["place"] == 1)

    page = ann.page
    page.get_by_role("link", name="See the record").click()
    for person, result in zip(people, results, strict=False):
        expect(row_of(page, person.name)).to_contain_text(CHARACTERS[result["character"]])
        expect(row_of(page, person.name)).to_contain_text(re.compile(rf"{abs(result['score'])}"))
    page.get_by_role("link", name=re.compile("practice list", re.IGNORECASE)).click()
    for person, result in zip(people, results, strict=False):
        expect(row_of(page, person.name)).to_contain_text(f"{result['rating_after']:.0f}")

    for result in results[:2]:
        games, wins = figures.get(result["character"], (0, 0))
        figures[result["character"]] = (games + 1, wins + (result["place"] == 1))
    eventually(lambda: character_figures(ann).items() >= figures.items())
    page.get_by_role("link", name="Characters", exact=True).click()
    for result in results[:2]:
        cells = row_of(page, CHARACTERS[result["character"]]).get_by_role("cell")
        expect(cells.nth(1)).to_have_text(str(figures[result["character"]][0]))


def test_a_solo_game_is_played_by_keyboard_alone_and_ranked_on_the_board(arrive):
    ann = arrive("ann", by_the_pages=True, **COARSE)
    page = ann.page
    page.get_by_role("button", name="Rated solo").press("Enter")
    seat = KeyboardSeat(ann)
    choose, borrowed = plain_player(), []

    def borrow_once(match):
        loans = [offer for offer in match["moves"] if offer["id"] == "borrow"]
        if borrowed or not loans:
            return choose(match)
        borrowed.extend(loans)
        return loans[0]

    end = play_out([seat], borrow_once)

    assert borrowed
    record = ann.get(f"records/{end['record']}/")
    score = record["seats"][0]["score"]
    expect(page.locator("#ending-title")).to_have_text(f"{score} points: {record['title']}")
    assert ann.accessibility_faults() == []
    eventually(lambda: ann.name in str(ann.get("solo/?game=rosalie")))
    page.get_by_role("link", name="See the record").press("Enter")
    page.get_by_role("link", name="Solo board").press("Enter")
    expect(page.locator("dl.stats")).to_contain_text(f"Your rank{record['title']}")
    expect(row_of(page, ann.name)).to_contain_text(str(abs(score)))
