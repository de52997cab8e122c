"""How the pages show games that count differently for a club and for the site."""

import pytest

from portal.clubs.models import Club
from portal.records.services import overrule_record, void_for_club
from tests.portal.stats.histories import downloaded, game, seat


@pytest.fixture
def club(ann, bo):
    club = Club.objects.create(slug="roses", name="Roses")
    for player in (ann, bo):
        club.memberships.create(player=player)
    return club


def test_a_corrected_result_stands_beside_the_ratings_that_it_moved(ann, bo, club, client, work):
    record = game(seat(ann, 1, 200), seat(bo, 2, 100), club=club)
    first, second = record.placings.all()
    first.place, second.place = 2, 1
    overrule_record(record, [first, second])
    work()
    result = downloaded(client, f"{record.get_absolute_url()}?csv=result")
    assert [(row["Player"], float(row["Change"])) for row in result] == [("bo", 30), ("ann", -30)]
    page = client.get(record.get_absolute_url()).text
    assert "Ratings on the Roses list." in page
    assert "Changes on the Site list: ann +30.0; bo -30.0." in page


def test_a_clubs_reason_for_voiding_is_labelled(ann, bo, club, client):
    record = game(seat(ann, 1, 200), seat(bo, 2, 100), club=club)
    void_for_club(record, "Played too early")
    assert "Reason: Played too early" in client.get(record.get_absolute_url()).text


def test_a_forfeit_says_so_and_has_no_empty_columns(ann, bo, club, client):
    record = game(seat(ann, 1, None), seat(bo, 2, None, left=True), club=club, source="forfeit")
    page = client.get(record.get_absolute_url())
    assert "ann wins by forfeit" in page.text
    assert [column.key for column in page.context["result"].shown_columns] == ["place", "player"]


def test_a_profile_filtered_by_club_shows_the_clubs_rating(ann, bo, club, client, work):
    game(seat(ann, 1, 200), seat(bo, 2, 100), club=club)
    work()
    page = client.get("/players/ann/?club=roses").text
    assert "Roses rating" in page
    assert "/players/ann/versus/?club=roses" in page
    assert "Site rating" in client.get("/players/ann/?club=roses&list=site").text
