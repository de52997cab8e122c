import pytest
from django.core.management import call_command

from games import get_game
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.matches.services import leaving
from portal.matches.services.ending import finish_deserted
from portal.matches.services.locking import locked
from portal.ratings.models import Rating
from portal.records.editions import default_edition
from portal.records.models import Departure, Record
from portal.records.services import overrule_record, restore_for_club, void_for_club
from portal.records.stakes import Stakes
from tests.portal.playing import reread, start, step
from tests.portal.stats.histories import A, B, answer, game, house_edition, rows, seat


@pytest.fixture
def club(db):
    return Club.objects.create(slug="shed", name="Shed")


def listed(game="rosalie", club=None):
    return [(r.player.name, round(r.value)) for r in Rating.objects.listed(game, club=club)]


def figures(client, **query):
    """Wins by character, ann's games and her record against bo, and the seats in the history."""
    characters = rows(client, "characters/", "character", "games", "wins", **query)
    return (
        {character: wins for character, games, wins in characters if games},
        answer(client, "players/ann/", **query)["games"],
        rows(client, "players/ann/versus/bo/", "ahead", "behind", **query),
        len(rows(client, "appearances/", **query)),
    )


NOTHING = ({}, 0, [(0, 0)], 0)
ANN_WON, ANN_AHEAD = ({A: 1, B: 0}, 1, [(1, 0)], 2), [("ann", 1530), ("bo", 1470)]
BO_WON, BO_AHEAD = ({A: 0, B: 1}, 1, [(0, 1)], 2), [("bo", 1530), ("ann", 1470)]


@pytest.mark.parametrize("source", sorted(set(Record.Source.values) - {"online"}))
def test_a_game_that_was_not_played_out_here_is_its_clubs_alone(source, ann, bo, club, api, work):
    game(seat(ann, 1, 9, A), seat(bo, 2, 5, B), club=club, source=source)
    work()
    assert (listed(), figures(api())) == ([], NOTHING)
    assert (listed(club=club), figures(api(), club="shed")) == (ANN_AHEAD, ANN_WON)


def test_a_guests_page_shows_their_clubs_games(ann, club, api, work):
    guest = Player.objects.create_unregistered(Player.Kind.GUEST, "Gus")
    game(seat(ann, 1, 9, A), seat(guest, 2, 5, B), club=club, source="imported")
    work()
    assert answer(api(), f"players/{guest.handle}/")["games"] == 1


def test_a_club_overrules_a_played_game_for_itself_alone(ann, bo, club, api, client, work):
    record = game(seat(ann, 1, 9, A), seat(bo, 2, 5, B), club=club)

    def check(club_list, club_figures):
        work()
        for _ in range(2):
            assert (listed(), figures(api())) == (ANN_AHEAD, ANN_WON)
            assert (listed(club=club), figures(api(), club="shed")) == (club_list, club_figures)
            call_command("rebuild", "--json")
        return " ".join(client.get(record.get_absolute_url()).text.split())

    for score in (20, 30):
        first, second = record.placings.all()
        first.place, second.place, second.score = 2, 1, score
        overrule_record(record, [first, second])
    assert "keep it as played: 1st ann (9); 2nd bo (5)." in check(BO_AHEAD, BO_WON)
    void_for_club(record, "Wrong cards")
    assert "the site still counts it. Reason: Wrong cards" in check([], NOTHING)
    restore_for_club(record)
    assert "Wrong cards" not in check(BO_AHEAD, BO_WON)
    restore_for_club(record, as_played=True)
    assert "Played here" in check(ANN_AHEAD, ANN_WON)


@pytest.mark.parametrize(
    ("both_moved", "departure", "source", "told"),
    [
        (True, Departure.RESIGNED, "online", "bo resigned."),
        (True, Departure.TIMED_OUT, "online", "bo ran out of time."),
        (True, Departure.FORFEITED, "forfeit", "bo forfeited."),
        (False, Departure.RESIGNED, "forfeit", "bo resigned."),
        (False, Departure.TIMED_OUT, "forfeit", "bo made no move, and forfeited."),
    ],
)
def test_leaving_a_competitions_game(
    both_moved, departure, source, told, ann, bo, club, client, work
):
    match = start(ann, bo, rated=True, club=club, arranged=True)
    while both_moved and not reread(match).everyone_has_moved:
        step(match)
    with locked(match.pk) as table:
        leaving.leave(table, table.seat_of(bo), departure, "leaves")
        finish_deserted(table)
    work()
    record = table.match.record
    assert record.source == source
    assert listed("pollinators") == (ANN_AHEAD if source == "online" else [])
    assert listed("pollinators", club) == ANN_AHEAD
    page = client.get(record.get_absolute_url()).text
    assert told in page
    assert "bot played" not in page
    assert "organiser" not in page


@pytest.mark.parametrize(
    ("asked", "rated"),
    [
        ({"seats": ["ann"]}, True),
        ({"seats": ["ann"], "private": True}, False),
        ({"seats": ["ann", None], "private": True}, True),
        ({"seats": ["ann", None], "edition": "house"}, False),
    ],
)
def test_a_match_is_rated_only_if_it_counts_somewhere(asked, rated, ann, api):
    house_edition()
    body = {"game": "rosalie", "rated": True} | asked
    response = api(ann).post("/api/v1/matches/", body, format="json")
    assert (response.status_code, response.json()["rated"]) == (201, rated)


def test_a_record_is_unrated_if_its_edition_has_stopped_being_rated(ann, bo):
    assert not game(seat(ann, 1, 9), seat(bo, 2, 5), edition=house_edition()).rated


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({}, "Rated: it counts on the site list."),
        ({"with_bots": True}, "Rated: it counts on the practice list."),
        ({"private": True}, "The game stays private, but it moves your public rating."),
        ({"open_seats": True}, "If a bot takes an open seat"),
        ({"seats": 1}, "the solo boards"),
        ({"seats": 1, "shared_deal": True}, "the daily challenge's board only"),
        ({"seats": 1, "private": True}, "Unrated: a private solo game counts on no board."),
        ({"rated": False}, "Unrated: it counts on no rating list or solo board."),
    ],
)
def test_the_stakes_in_words(terms, words, db):
    edition = default_edition(get_game("rosalie"))
    usual = {"rated": True, "private": False, "edition": edition, "seats": 2, "with_bots": False}
    assert words in Stakes(**usual | terms).sentence
