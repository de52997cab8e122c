import pytest

from games import get_game
from portal.clubs.services import founding, guests
from portal.clubs.services.merges import merge_guest
from portal.listings.players import find_player, search_players
from portal.solo.services import daily
from tests.portal.competitions.duplicates import finish
from tests.portal.playing import record


@pytest.fixture
def club(ann):
    return founding.found_club(ann, name="Thorns")


@pytest.fixture
def guest(club, ann):
    return lambda name, where=club: guests.add_guest(where, ann, name).player


@pytest.mark.parametrize("text", ["dvorak", "DVOŘÁK", "va Dvo"])
def test_a_guest_is_searched_for_without_case_or_accents(guest, text):
    eva = guest("Eva Dvořák")
    assert list(search_players(None, text)) == [eva]


def test_a_guest_is_found_by_name_in_head_to_head_and_the_history(client, club, guest, ann, work):
    tom = guest("Old Tom")
    record(tom, ann, club=club, source="table")
    work()
    page = client.get("/players/ann/versus/", {"rival": "old tom"})
    assert (page.context["rival"], page.context["meetings"].behind) == (tom, 1)
    assert '<option value="Old Tom">' in page.text
    history = client.get("/records/", {"game": "pollinators", "player": "Old Tom"})
    assert tom.placings.get().record.get_absolute_url() in history.text


def test_namesakes_and_parts_of_names_get_suggestions(client, guest, ann):
    guest("Tom")
    guest("Tom", founding.found_club(ann, name="Briars"))
    for name in ("Tom", "to"):
        page = client.get("/players/ann/versus/", {"rival": name}).text
        assert "guest of Thorns" in page
        assert "guest of Briars" in page


def test_a_private_clubs_guests_are_found_only_by_its_members(client, guest, ann, bo):
    tom = guest("Old Tom", founding.found_club(ann, name="Hush", private=True))
    assert (find_player(ann, "Old Tom"), find_player(bo, "Old Tom")) == (tom, None)
    assert "Old Tom" not in client.get("/players/ann/versus/", {"rival": "tom"}).text
    assert not search_players(bo, "tom")


def test_a_guest_is_not_taken_for_an_account_that_looks_alike(person, guest):
    marnie, mamie = person("marnie"), guest("Mamie")
    assert (find_player(None, "MARNIE"), find_player(None, "mamie")) == (marnie, mamie)


def test_a_merged_guests_address_still_works(client, club, guest, ann):
    typo, tom = guest("Tmo"), guest("Tom")
    address = typo.get_absolute_url()
    merge_guest(club, ann, typo, tom)
    assert client.get(address).context["player"] == tom


def test_games_of_a_club_alone_are_pointed_to_and_compared(client, club, ann, bo, work):
    record(ann, bo, club=club, source="table")
    work()
    assert "club=thorns" in client.get("/players/ann/").text
    assert client.get("/players/ann/?club=thorns").context["overall"].games == 1
    versus = "/players/ann/versus/?rival=bo"
    assert client.get(versus).context["meetings"].games == 0
    assert client.get(f"{versus}&club=thorns").context["meetings"].ahead == 1


def test_a_profile_shows_todays_daily_challenge(client, ann, work):
    finish(daily.attempt_today(get_game("rosalie"), ann), 155)
    work()
    page = client.get("/players/ann/").text
    assert "Scored 155 in the" in page
    assert "No games" not in page
