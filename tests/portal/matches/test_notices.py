"""Whoever an event at a table concerns is told of it."""

import pytest

from games import get_game
from portal.clubs.models import Club
from portal.matches.models import Match
from portal.matches.services import leaving, moderation, seating
from portal.matches.time_controls import Clock
from tests.portal.playing import reread, start, step

LIVE = Clock("live", 600, 10)


def told(player):
    return [str(notice) for notice in player.user.notices.order_by("pk")]


def table_of(*players, **terms):
    terms = seating.Terms(get_game("pollinators"), **terms)
    return seating.open_table(players[0], players, terms).match


@pytest.mark.parametrize("clock", [None, LIVE])
def test_a_turn_based_table_says_when_it_fills(clock, ann, bo, cy):
    match = table_of(ann, None, None, clock=clock)
    seating.join(match.pk, bo)
    assert told(ann) == []
    for _ in range(2):
        seating.join(match.pk, cy)
    expected = [] if clock else ["Your table of Pollinators is full, and the game has begun."]
    assert (told(ann), told(bo), told(cy)) == (expected, expected, [])


def test_an_invitee_hears_that_a_bot_has_their_seat(ann, bo):
    seating.seat_bots(table_of(ann, bo).pk, ann, "easy")
    assert told(bo)[1:] == ["ann stopped waiting, and gave your seat at Pollinators to a bot."]
    assert told(ann) == []


def test_an_invitee_hears_that_the_table_has_closed(ann, bo):
    leaving.leave_waiting_room(table_of(ann, bo).pk, ann)
    assert told(bo)[1:] == ["ann closed the table of Pollinators before it began."]


def test_a_rival_hears_of_a_resignation(ann, bo):
    leaving.resign(start(ann, bo).pk, bo)
    assert told(ann)[-1] == "bo left your game of Pollinators as it began, so it is aborted."
    match = start(ann, bo)
    while not reread(match).everyone_has_moved:
        step(match)
    leaving.resign(match.pk, bo)
    assert told(ann)[-1] == "bo has left your game of Pollinators. A bot plays on."


def test_a_rival_is_shown_a_rematch_until_it_closes(ann, bo, api):
    def offer():
        return api(bo).get(f"/api/v1/matches/{match.public_id}/").json()["rematch"]

    match = start(ann, bo)
    moderation.cancel(match.pk)
    assert offer() is None
    again = seating.rematch(match.pk, ann)
    assert offer() == {"by": "ann", "status": "waiting"}
    assert told(bo)[-1] == "ann offers you a rematch of Pollinators."
    leaving.leave_waiting_room(again.pk, ann)
    assert offer() is None


def test_a_rematch_of_a_private_clubs_game_is_private(ann, bo):
    club = Club.objects.create(slug="shed", name="Shed", private=True)
    match = start(ann, bo, club=club, arranged=True)
    moderation.cancel(match.pk)
    seating.rematch(match.pk, ann)
    seating.rematch(match.pk, bo)
    assert not Match.objects.visible_to(None).exists()


def test_only_a_players_look_at_a_competitions_game_is_noted(ann, bo, cy, api):
    match = start(ann, bo, arranged=True)
    for viewer in (None, cy, bo):
        api(viewer).get(f"/api/v1/matches/{match.public_id}/")
    assert [seat.has_shown_up for seat in reread(match).seats] == [False, True]
