"""What the pages round a table tell people: where it counts, and where to go next."""

import re
from html import unescape

import pytest
from django.test import Client

from portal.matches.models import Match
from portal.matches.services import moderation
from portal.records.models import Record
from tests.portal.matches.test_lobby import browser_of
from tests.portal.playing import play_out, start
from tests.portal.security import rules
from tests.portal.security.world import People, World

HTMX = {"HX-Request": "true"}


def stakes_on(page):
    return unescape(re.search(r'id="stakes".*?>(.*?)</p>', page.text)[1])


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({"seat_2": "person", "rated": "on"}, "site list. If a bot takes an open seat"),
        ({"seat_2": "person", "invite": "bo", "rated": "on"}, "site list. If a bot takes"),
        ({"seat_2": "bot:easy", "rated": "on"}, "practice list"),
        ({"seat_2": "bot:easy", "rated": "on", "private": "on"}, "moves your public rating"),
        ({"seat_2": "person"}, "counts on no rating list"),
        ({"rated": "on"}, "solo boards"),
    ],
)
def test_the_form_says_where_a_game_will_count_and_its_table_says_the_same(ann, bo, form, said):
    browser = browser_of(ann)
    promised = unescape(browser.post("/tables/new/?game=rosalie", form, headers=HTMX).text)
    assert said in promised
    assert not Match.objects.exists()
    assert stakes_on(browser.post("/tables/new/?game=rosalie", form, follow=True)) == promised


def test_a_private_solo_game_is_unrated_in_the_form_and_at_the_table(ann):
    browser, form = browser_of(ann), {"rated": "on", "private": "on"}
    assert "site list" in stakes_on(browser.get("/tables/new/?game=rosalie"))
    assert browser.post("/tables/new/?game=rosalie", form, headers=HTMX).text.startswith("Unrated")
    table = browser.post("/tables/new/?game=rosalie", form, follow=True)
    assert stakes_on(table).startswith("Unrated")


def test_signed_out_a_private_page_and_a_missing_one_both_offer_sign_in_and_return(db):
    people = People()
    world = World(people, private=True)
    routes = ["/tables/*/", "/records/*/", "/records/*/replay/", "/clubs/*/", "/fixtures/*/"]
    for route in [*routes, "/competitions/*/", "/competitions/*/print/"]:
        path, missing = world.address(route), route.replace("*", "nothing")
        browser = Client()
        page, other = browser.get(path), browser.get(missing)
        assert page.status_code == other.status_code == 404
        unique = r'data-csrf="\w+"|next=[^"]+'
        assert re.sub(unique, "", page.text) == re.sub(unique, "", other.text)
        sign_in = re.search(r'class="button primary" href="([^"]+)">Sign in', page.text)[1]
        back = browser.post(sign_in, {"login": rules.PLAYER, "password": "x"}, follow=True)
        assert (back.redirect_chain[-1][0], back.status_code) == (path, 200)


@pytest.mark.parametrize("private", ["on", ""])
def test_an_invitee_whose_seat_goes_to_a_bot_is_told_once_and_stops_asking(ann, bo, private):
    form = {"seat_2": "person", "invite": "bo", "private": private}
    link, invitee = browser_of(ann).post("/tables/new/?game=pollinators", form).url, browser_of(bo)
    poll = re.search(r'hx-get="([^"]+)"', invitee.get(link).text)[1]
    assert invitee.get(poll, headers=HTMX).status_code == 204

    browser_of(ann).post(f"{link}bots/", {"level": "easy"})
    answer = invitee.get(poll, headers=HTMX)
    assert answer.status_code == 200
    assert answer.get("HX-Redirect") == ("/" if private else None)
    assert "begun without you" in invitee.get(answer.get("HX-Redirect", link)).text


def test_a_replay_says_who_can_open_its_link_and_ends_on_the_scores(ann, work):
    record = play_out(start(ann, "bot:easy", private=True), work)
    replay = f"{record.get_absolute_url()}replay/"
    page = browser_of(ann).get(replay)
    assert "only its players can open the link" in page.text
    first, second = record.placings.order_by("place", "seat")
    scores = f"{{{first.seat}}} {first.score}, {{{second.seat}}} {second.score}"
    assert page.context["table"]["result"] == f"Final score: {scores}."

    Record.objects.update(private=False)
    assert 'data-copy-note=""' in browser_of(ann).get(replay).text


def test_a_replay_of_a_game_that_was_not_played_out_claims_no_score(ann, bo):
    moderation.end_by_ruling(start(ann, bo).pk, [1, 2])
    page = browser_of(ann).get(f"{Record.objects.get().get_absolute_url()}replay/")
    assert page.context["table"]["result"] == ""
