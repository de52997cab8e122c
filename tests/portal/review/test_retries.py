import pytest

from portal.matches.models import Match
from portal.records.exports import export_record, verify
from portal.records.replays import unpack_moves
from portal.review.queries.games import played_game
from portal.review.services.retries import try_again
from portal.solo.models import Best
from portal.stats.models import Appearance
from tests.portal.playing import reread
from tests.portal.review.reviewing import finish, finished


def route(played):
    return f"/api/v1/records/{played.public_id}/retry/"


def test_a_retry_is_an_unrated_game_against_bots_from_that_position(api, ann, bo, cy):
    played = finished(ann, bo, "bot:easy", rated=True)
    at = [at for at, (seat, _) in enumerate(unpack_moves(played.replay)) if seat == 1][3]

    answer = api(cy).post(route(played), {"seat": 1, "at": at})

    match = answer.json()
    assert answer.status_code == 201
    assert match["seats"] == ["bot:medium", "cy", "bot:easy"]
    assert match["view"] == played_game(played).position(at).view(1)
    assert (match["rated"], match["private"], match["retried"]) == (False, True, True)
    assert (match["to_act"], match["can_undo"]) == ([1], False)
    assert match["last_move"] == Match.objects.get(retried=True).last_number
    assert api(cy).post(route(played), {"seat": 1, "at": at}).json()["id"] == match["id"]
    log = api(cy).get(f"/api/v1/matches/{match['id']}/log/").text
    assert f"The score to beat is {played.placings.get(seat=1).score}." in log


def test_undo_goes_back_to_where_the_retry_began_and_no_further(api, ann):
    played = finished(ann, game="rosalie")
    game, client = played_game(played), api(ann)
    at = next(
        at
        for at in range(20, len(game.moves))
        if game.position(at - 1).barriers == game.position(at + 1).barriers
    )
    match = client.post(route(played), {"seat": 0, "at": at}).json()
    url, step = f"/api/v1/matches/{match['id']}/", match["step"]

    assert client.post(f"{url}moves/", {"move": game.moves[at][1], "step": step}).json()["can_undo"]
    undone = client.post(f"{url}undo/", {"step": step + 1}).json()

    assert (undone["view"], undone["can_undo"]) == (match["view"], False)
    assert client.post(route(played), {"seat": 0, "at": at}).json()["id"] != match["id"]


@pytest.mark.parametrize("table", [("pollinators", "bot:easy"), ("rosalie",)])
def test_a_finished_retry_verifies_and_counts_nowhere(api, ann, work, browser_of, table):
    played = finished(ann, *table[1:], game=table[0], rated=True)
    work()
    counted = Appearance.objects.count(), list(Best.objects.values()), ann.rating_changes.count()

    again = finish(try_again(played, ann, 0, 6))
    work()

    assert verify(export_record(again)) == []
    assert unpack_moves(again.replay)[:6] == unpack_moves(played.replay)[:6]
    assert counted == (
        Appearance.objects.count(),
        list(Best.objects.values()),
        ann.rating_changes.count(),
    )
    old = played.placings.first().score
    data = api(ann).get(f"/api/v1/records/{again.public_id}/").json()
    assert data["retry"] == {"record": played.public_id, "seat": 0, "at": 6, "score": old}
    assert api(ann).get(f"/api/v1/records/{again.public_id}/frames/").status_code == 200
    assert api().get(f"/api/v1/records/{again.public_id}/").status_code == 404
    assert f"against {old} the first time" in browser_of(ann).get(again.get_absolute_url()).text


def test_bots_move_first_if_the_position_is_theirs(ann, bo, work):
    match = try_again(finished(ann, "bot:easy"), bo, 0, 1)
    work()
    assert [seat.number for seat in reread(match).to_act()] == [0]


@pytest.mark.parametrize(
    "body", [{}, {"seat": 2, "at": 0}, {"seat": 0, "at": -1}, {"seat": 0, "at": 10**30}]
)
def test_a_position_that_the_game_does_not_have_is_refused(api, ann, bo, body):
    played = finished(ann, bo)
    assert api(ann).post(route(played), body).status_code == 400
    assert Match.objects.count() == 1
