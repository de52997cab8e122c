import pytest

from games import get_game
from portal.clubs.services import founding, membership
from portal.matches.models import Match
from portal.matches.services import seating
from portal.matches.time_controls import CLOCK_PRESETS
from portal.seeks.models import Seek
from portal.seeks.queries import open_seeks, open_tables
from portal.seeks.services.requests import make_seek
from portal.social import services as social

FORM = {"game": "pollinators", "seats": 2, "clock": "days", "keep": 0}
OFFER = "Someone is waiting for this very game"


def open_table(maker, *others, **terms):
    terms = seating.Terms(get_game("pollinators"), **terms)
    return seating.open_table(maker, [maker, *(others or [None])], terms).match


@pytest.fixture
def bos(client, bo):
    client.force_login(bo.user)
    return client


def test_the_waiting_page_leads_to_the_game_once_it_begins(bos, ann):
    page = bos.post("/seeks/", FORM, follow=True)
    url, poll = page.request["PATH_INFO"], {"state": page.context["state"]}
    assert "You can close this page" in page.text
    assert bos.get(url, poll, headers={"HX-Request": "true"}).status_code == 204
    match = make_seek(ann, game="pollinators", seats=2, clock=CLOCK_PRESETS["days"]).match
    assert bos.get(url, poll, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert bos.get(url).url == match.get_absolute_url()


def test_a_refused_form_keeps_what_was_typed(bos):
    page = bos.post("/seeks/", FORM | {"min_rating": 1700, "max_rating": 1600}).text
    assert "The lowest rating is above the highest." in page
    assert 'value="1700"' in page


def test_changing_a_request_keeps_a_clock_that_the_form_does_not_offer(bos, bo):
    url = f"{make_seek(bo, game='pollinators', seats=2).get_absolute_url()}change/"
    clock = bos.get(url).context["form"]["clock"].value()
    bos.post(url, FORM | {"seats": 3, "clock": clock})
    assert (Seek.objects.get().seats, Seek.objects.get().clock) == (3, None)


def test_opening_a_table_like_a_waiting_one_offers_that_one(bos, api, ann, bo):
    hers = open_table(ann)
    page = bos.post("/tables/new/?game=pollinators", {"seat_2": "person"}, follow=True)
    his = page.context["match"]
    assert OFFER in page.text
    similar = api(bo).get(f"/api/v1/matches/{his.public_id}/similar/").json()
    assert [each["id"] for each in similar["matches"]] == [hers.public_id]
    moved = bos.post(f"{his.get_absolute_url()}switch/", {"table": hers.public_id})
    assert moved.url == hers.get_absolute_url()
    assert [each.status for each in Match.objects.order_by("pk")] == ["playing", "aborted"]


def test_a_request_for_the_same_game_is_offered_too(bos, ann, bo):
    seek, his = make_seek(ann, game="pollinators", seats=2), open_table(bo)
    assert seek.public_id in bos.get(his.get_absolute_url()).text
    bos.post(f"{his.get_absolute_url()}switch/", {"seek": seek.public_id})
    assert [each.status for each in Match.objects.order_by("pk")] == ["aborted", "playing"]


def test_a_different_table_is_not_offered(bos, ann, bo):
    for terms in ({"private": True}, {"rated": True}, {"options": {"first_seat_starts": True}}):
        open_table(ann, **terms)
    open_table(ann, None, None)
    assert OFFER not in bos.get(open_table(bo).get_absolute_url()).text


def test_ones_own_table_stays_open_if_the_other_has_filled(bos, ann, bo, cy):
    hers, his = open_table(ann), open_table(bo)
    seating.join(hers.pk, cy)
    answer = bos.post(f"{his.get_absolute_url()}switch/", {"table": hers.public_id})
    assert answer.status_code == 409
    assert Match.objects.get(pk=his.pk).status == "waiting"


def test_a_club_lists_what_its_members_are_waiting_for(ann, bo, cy):
    club = founding.found_club(ann, name="Thorns", open=True)
    membership.join_club(club, bo)
    tables = [open_table(each) for each in (ann, cy)]
    seeks = [make_seek(each, game="pollinators", seats=4) for each in (ann, cy)]
    assert (list(open_tables(bo)), list(open_tables(bo, club))) == (tables, tables[:1])
    assert (list(open_seeks(bo)), list(open_seeks(bo, club))) == (seeks, seeks[:1])
    social.block(ann, "bo")
    assert (list(open_tables(bo)), list(open_seeks(bo))) == (tables[1:], seeks[1:])


def test_a_block_parts_the_two_at_waiting_tables(ann, bo):
    invitation, hers = open_table(bo, ann), open_table(ann, None, None)
    seating.join(hers.pk, bo)
    social.block(ann, "bo")
    assert [seat.player for seat in invitation.seats.all()] == [bo, None]
    assert [seat.player for seat in hers.seats.all()] == [ann, None, None]
