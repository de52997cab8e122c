import json
import re

from playwright.sync_api import expect

from games import get_game
from tests.browser.seat import play_out, sit_down

GAME = get_game("pollinators")
CATALOGUE = GAME.catalogue(GAME.newest_edition)
CARDS = {*CATALOGUE["flowers"], *CATALOGUE["actions"]}
MAY_HOLD_CARDS = re.compile(
    r"view\.(hand|discard|gardens\.\d\.(shown|annuals|perennials))\.\d+|moves\.\d+\.id"
)


class Wiretap:
    """All that the server sends to one page, static files apart."""

    def __init__(self, page):
        self.texts, self.responses = [], []
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        page.on("requestfinished", lambda request: self.responses.append(request))

    def _hear(self, text):
        self.texts.append(text)

    def everything(self):
        heard = [each for each in self.responses if re.search("/api/|/tables/[^/]+/$", each.url)]
        return self.texts + [request.response().text() for request in heard]


def matches_in(texts):
    for text in texts:
        embedded = re.search(r'<script id="table-data"[^>]*>(.*?)</script>', text, re.DOTALL)
        data = json.loads(embedded[1] if embedded else text)
        data = data.get("match", data)
        if "view" in data:
            yield data


def card_places(data, path=""):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from card_places(value, f"{path}.{key}" if path else key)
    elif data in CARDS:
        yield path


def gardening(match):
    """Attract when possible, else plant; action cards are saved for others' turns."""
    by_kind = {offer["id"].split()[0]: offer for offer in match["moves"]}
    return next(
        by_kind[k] for k in ("steal", "attract", "pollinate", "plant", "end") if k in by_kind
    )


def test_two_people_and_a_bot_play_a_rated_game_and_see_no_secrets(arrive):
    people = arrive("ann"), arrive("bo")
    taps = [Wiretap(person.page) for person in people]
    seats = sit_down("pollinators", *people, "bot:easy", rated=True)
    played_off_turn = []

    def interrupt_once(match):
        idle = seats[1 - match["seat"]]
        if not played_off_turn and (theirs := idle.match())["moves"]:
            assert theirs["to_act"] == [match["seat"]]
            idle.play(theirs["moves"][0], theirs)
            played_off_turn.append(theirs["moves"][0])
            match.update(seats[match["seat"]].match())
            assert match["to_act"] == [match["seat"]]
            assert match["log"][-1]["seat"] == theirs["seat"]
        return gardening(match)

    end = play_out(seats, interrupt_once)

    assert played_off_turn
    for seat in seats:
        expect(seat.page.locator("#ending .rating-change")).to_have_count(3)
    record = people[0].get(f"records/{end['record']}/")
    ranked = sorted(record["seats"], key=lambda each: each["place"])
    totals = seats[0].page.locator("#ending tfoot tr:first-child td")
    expect(totals).to_have_text([str(each["score"]) for each in ranked])

    received = [tap.everything() for tap in taps]
    seen = [list(matches_in(texts)) for texts in received]
    deal = GAME.new(3, int(end["seed"], 16), edition=GAME.newest_edition)
    deck_top = json.dumps(deal.dump()["deck"][-6:], separators=(",", ":"))[1:-1]
    for number, (texts, matches) in enumerate(zip(received, seen, strict=True)):
        assert len(matches) > 24
        assert matches[0]["view"]["hand"] == deal.view(number)["hand"]
        for match in matches:
            assert match["seat"] == number
            assert [at for at in card_places(match) if not MAY_HOLD_CARDS.fullmatch(at)] == []
            assert match["seed"] is None or match["status"] == "finished"
        wire = "".join(texts).replace(" ", "")
        assert deck_top not in wire
        hands = {tuple(match["view"]["hand"]) for match in seen[1 - number]}
        hands |= {tuple(deal.view(2)["hand"])}
        hands -= {tuple(match["view"]["hand"]) for match in matches}
        for hand in hands:
            assert len(hand) < 6 or json.dumps(hand, separators=(",", ":")) not in wire


def test_the_card_browser_draws_every_card_and_marks_house_values(arrive):
    page = arrive().page
    page.goto("/games/pollinators/cards/")
    expect(page.locator(".card-entry")).to_have_count(len(CARDS) + len(CATALOGUE["pollinators"]))

    page.get_by_label("Find a card").fill("compost")

    expect(page.locator(".origin")).to_have_text(["Printed name, copies", "House effect"])
