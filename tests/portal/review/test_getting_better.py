"""Puzzles, points lost on a profile, and the daily board's comparison."""

from datetime import timedelta

from django.utils import timezone

from bots import analysis
from games import get_game
from portal.accounts.models import Player
from portal.accounts.services.merging import merge_players
from portal.matches.services import moves
from portal.records.services import hide_records
from portal.review.models import Puzzle, Review
from portal.review.queries.games import played_game
from portal.review.services.retries import try_again
from portal.solo.models import Attempt
from portal.solo.services import daily
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.playing import reread
from tests.portal.review.reviewing import decision, finish, finished, plain_move


def listed(client):
    return client.get("/api/v1/puzzles/").json()["results"]


def answer(client, puzzle, made):
    return client.post(f"/api/v1/puzzles/{puzzle['id']}/answer/", {"moves": made})


def test_each_person_gets_their_own_costliest_decisions_as_puzzles(api, ann, bo, cy, reviewed):
    played = reviewed(finished(ann, bo, "bot:easy"))
    reviewed(finish(try_again(played, ann, 0, 0)))

    assert [(each["seat"], each["loss"]) for each in listed(api(bo))] == [(1, 4), (1, 3)]
    assert (Puzzle.objects.count(), listed(api(cy))) == (4, [])
    assert answer(api(cy), listed(api(bo))[0], []).status_code == 404


def test_a_puzzle_comes_back_until_it_is_solved(api, ann, bo, reviewed, monkeypatch, browser_of):
    played, client = reviewed(finished(ann, bo)), api(ann)
    seat = played.review.seats.get(seat=0)
    for each in seat.decisions:
        each["best"] = ["something else"]
    seat.save()
    puzzle, other = listed(client)
    position = answer(client, puzzle, []).json()
    assert position["view"] == played_game(played).position(puzzle["at"]).view(0)
    assert position["verdict"] is None
    assert answer(client, puzzle, ["fly"]).json()["code"] == "illegal_move"

    assert answer(client, puzzle, ["end"]).json()["verdict"] == {"solved": False, "loss": 4}
    assert [each["id"] for each in listed(client)] == [other["id"], puzzle["id"]]

    monkeypatch.setattr(analysis, "judge", lambda *position: decision(0, "end", loss=1.0))
    made = [next(each["id"] for each in position["moves"] if each["id"] != "end")]
    while not (position := answer(client, puzzle, made).json())["verdict"]:
        ids = [each["id"] for each in position["moves"]]
        made.append("end" if "end" in ids else ids[0])
    assert position["verdict"] == {"solved": True, "loss": 1}
    assert "Solve the next of 1" in browser_of(ann).get("/puzzles/").text

    url = f"/api/v1/puzzles/{puzzle['id']}/"
    assert client.put(url, {"solved": False}).json()["solved_at"] is None
    assert client.delete(url).status_code == 204
    assert [each["id"] for each in listed(client)] == [other["id"]]


def test_puzzles_follow_a_visitor_who_signs_up_and_go_with_the_account(ann, reviewed):
    visitor = Player.objects.create_unregistered(Player.Kind.VISITOR, "Visitor")
    reviewed(finished(visitor, "bot:easy"))

    merge_players(visitor, ann)

    data = personal_data(ann.user)
    assert [len(data[key]) for key in ("puzzles", "reviews_requested", "points_lost")] == [2, 1, 1]
    delete_account(ann.user)
    assert (Puzzle.objects.count(), Review.objects.get().requester) == (0, None)


def test_a_profile_shows_where_the_points_go(api, ann, bo, reviewed, browser_of):
    public = reviewed(finished(bo, ann))
    reviewed(finished(ann, "bot:easy", private=True))
    reviewed(finish(try_again(public, ann, 1, 0)))
    url = "/api/v1/players/ann/points-lost/?game=pollinators"

    own = api(ann).get(url).json()

    assert (own["per_game"], [each["seat"] for each in own["games"]]) == (10, [1, 0])
    assert [(each["label"], each["per_game"]) for each in own["by_action"]] == [
        ("Late", 9),
        ("Early", 1),
    ]
    assert [each["label"] for each in own["by_round"]] == [f"Round {n}" for n in (2, 3, 4, 5)]
    assert [each["record"] for each in api(bo).get(url).json()["games"]] == [public.public_id]
    text = browser_of(ann).get("/players/ann/").text
    assert "over the latest 2 reviewed games" in text
    assert "By action" in text


def test_points_lost_are_split_by_character(api, ann, reviewed):
    played = reviewed(finished(ann, game="rosalie"))
    (share,) = api().get("/api/v1/players/ann/points-lost/?game=rosalie").json()["by_character"]
    labels = {each.id: each.label for each in played.rules.characters}
    assert share == {"label": labels[played.placings.get().character], "per_game": 10, "games": 1}


def test_a_profile_has_no_field_until_somebody_else_has_played(ann, bo, work, browser_of):
    finished(ann, "bot:easy")
    finished(ann, "bot:easy", private=True)
    work()
    page = browser_of(ann).get("/players/ann/")
    assert {row.field for row in page.context["points"].rows} == {None}
    assert "The field" not in page.text

    finished(bo, "bot:easy")
    work()
    assert "The field" in browser_of(ann).get("/players/ann/").text


def test_the_daily_board_shows_where_a_game_parted_from_the_best(ann, bo, browser_of):
    game = get_game("rosalie")
    matches = [daily.attempt_today(game, player) for player in (ann, bo)]
    state = reread(matches[1]).state
    other = next(move for move in state.legal_moves(0) if move.id != plain_move(state, 0))
    moves.make_move(matches[1].pk, bo, other.id, 0)
    records = [finish(match) for match in matches]
    for player, played, score in zip((ann, bo), records, (10, 20), strict=True):
        result = {"record": played, "score": score, "achieved_at": played.played_at}
        Attempt.objects.filter(player=player).update(**result)
    url = f"/solo/daily/?date={Attempt.objects.get(player=ann).challenge.day}"
    assert "parted from the best in" not in browser_of(ann).get(url).text

    hide_records(records, timezone.now() - timedelta(seconds=1))

    text = browser_of(ann).get(url).text
    assert "parted from the best in the set-up" in text
    assert "bo, who scored 20" in text
    assert "Nobody played this deal better" in browser_of(bo).get(url).text
