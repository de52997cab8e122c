from datetime import timedelta

import pytest

from portal.cardboard.models import CardboardGame
from portal.clubs.services import guests, membership, merges
from portal.core.exceptions import Conflict
from portal.ratings.models import Rating
from portal.records.models import Record
from portal.stats.models import Appearance
from portal.usersettings.queries import personal_data
from tests.portal.nights.club_life import record, told

RESULTS = "/api/v1/clubs/rose-growers/results/"


@pytest.fixture
def trio(members):
    return members("ann bo cy")


def body(game="pollinators", **scores):
    return {"game": game, "seats": [{"player": n, "score": s} for n, s in scores.items()]}


def act(client, game, action, **data):
    return client.post(f"/api/v1/results/{game['id']}/{action}/", data)


def ranking(club):
    return [each.player.name for each in Rating.objects.listed("pollinators", club=club)]


def scores(*values):
    return [{"score": value} for value in values]


def test_a_rival_confirms_it_and_then_it_counts_for_the_club_alone(api, club, trio, work):
    ann, bo, cy = trio
    game = api(ann).post(RESULTS, body(ann=20, BO=31)).json()
    assert (game["status"], game["record"]) == ("reported", None)
    assert "1st bo (31), 2nd ann (20). Please confirm it." in told(bo)[-1]
    assert act(api(ann), game, "confirm", revision=1).status_code == 403
    assert act(api(cy), game, "confirm", revision=1).status_code == 403

    for _ in range(2):
        assert act(api(bo), game, "confirm", revision=1).json()["status"] == "finished"
    work()
    assert ranking(club) == ["bo", "ann"]
    assert ranking(None) == []
    assert Record.objects.get().source == "table"


def test_an_organisers_entry_stands_at_once_and_names_guests_by_handle(api, club, olive, trio):
    guest = guests.add_guest(club, olive, "Walk-in").player
    answer = api(olive).post(RESULTS, body(**{guest.handle: 9, "ann": 9, "bo": 3}))
    assert (answer.status_code, answer.json()["status"]) == (201, "finished")
    assert [seat["place"] for seat in answer.json()["seats"]] == [1, 1, 3]


def test_a_dispute_is_settled_corrected_voided_and_restored(api, club, olive, trio, work):
    ann, bo, _ = trio
    game = api(ann).post(RESULTS, body(ann=30, bo=20)).json()
    assert act(api(bo), game, "report", seats=scores(20, 30)).json()["disputed"]
    assert "The players disagree" in told(olive)[-1]
    assert act(api(olive), game, "confirm", revision=1).json()["code"] == "stale"

    settled = act(api(olive), game, "confirm", revision=2, report=1).json()
    work()
    assert ranking(club) == ["ann", "bo"]
    assert act(api(bo), game, "report", seats=scores(1, 2)).status_code == 409
    assert act(api(olive), game, "result", seats=scores(1, 2), version=1).status_code == 409

    act(api(olive), game, "result", seats=scores(1, 2), version=settled["version"])
    work()
    assert ranking(club) == ["bo", "ann"]
    assert act(api(olive), game, "void", reason="Wrong people").json()["status"] == "void"
    work()
    assert ranking(club) == []
    assert act(api(olive), game, "restore").json()["record"] == settled["record"]
    work()
    assert ranking(club) == ["bo", "ann"]


def test_the_same_game_entered_twice_is_one_game(api, club, trio, clock):
    ann, bo, _ = trio
    first = api(ann).post(RESULTS, body(ann=30, bo=20))
    resent = api(ann).post(RESULTS, body(ann=30, bo=20))
    clock.shift(timedelta(minutes=30))
    rivals = api(bo).post(RESULTS, body(bo=20, ann=30))
    assert [each.status_code for each in (first, resent, rivals)] == [201, 200, 200]
    assert (rivals.json()["id"], rivals.json()["status"]) == (first.json()["id"], "finished")
    assert api(bo).post(RESULTS, body(bo=20, ann=30) | {"another": True}).status_code == 201


def test_the_same_places_later_in_the_evening_are_another_game(api, olive, club, trio, clock):
    places = [{"player": "ann", "place": 1}, {"player": "bo", "place": 2}]
    for _ in range(2):
        api(olive).post(RESULTS, {"game": "pollinators", "seats": places})
        clock.shift(timedelta(minutes=30))
    assert Record.objects.count() == 2


def test_the_score_pad_adds_up_and_feeds_the_statistics(api, olive, club, trio, work):
    seats = [
        {"player": "ann", "character": "Ringo", "breakdown": {"show": 50, "debt": -8}},
        {"player": "bo", "score": 40, "breakdown": {"contracts": 40}},
    ]
    game = api(olive).post(RESULTS, {"game": "rosalie", "seats": seats}).json()
    work()
    first = Appearance.objects.get(place=1)
    assert (first.score, first.character, first.breakdown["debt"]) == (42, "ringo", -8)

    corrected = act(api(olive), game, "result", seats=scores(45, 40)).json()
    assert [(s["character"], s["breakdown"]) for s in corrected["seats"]] == [
        ("ringo", {}),
        (None, {}),
    ]
    act(api(olive), game, "result", seats=[{"score": 45, "character": ""}, {"score": 40}])
    assert not Record.objects.get().placings.exclude(character="", breakdown={})


@pytest.mark.parametrize(
    ("first", "message"),
    [
        ({"player": "nobody", "score": 1}, "no member called"),
        ({"player": "Bo", "score": 1}, "named twice"),
        ({"player": "ann"}, "everyone's score"),
        ({"player": "ann", "score": 10**9}, "at most"),
        ({"player": "ann", "score": 1, "character": "Zorro"}, "no character"),
        ({"player": "ann", "breakdown": {"show": 1}}, "for everyone"),
        ({"player": "ann", "forfeit": True}, "At least two"),
    ],
)
def test_a_faulty_entry_is_refused_and_leaves_nothing(api, club, trio, first, message):
    seats = [first, {"player": "bo", "score": 2}]
    answer = api(trio[0]).post(RESULTS, {"game": "rosalie", "seats": seats})
    assert (answer.status_code, message in answer.json()["detail"]) == (400, True)
    assert not CardboardGame.objects.exists()


def test_its_maker_takes_it_back_only_until_it_is_confirmed(api, club, trio):
    ann, bo, _ = trio
    game = record(club, ann, ann=3, bo=2)
    address = f"/api/v1/results/{game.public_id}/"
    assert api(bo).delete(address).status_code == 403
    assert api(ann).delete(address).status_code == 204
    assert "took back" in told(bo)[-1]
    record(club, ann, ann=3, bo=2)
    game = record(club, bo, ann=3, bo=2)
    assert api(ann).delete(f"/api/v1/results/{game.public_id}/").status_code == 409


def test_without_an_organiser_every_player_must_agree(club, trio):
    club.memberships.update(is_organiser=False)
    for player, count in zip(trio, (0, 0, 1), strict=True):
        record(club, player, ann=3, bo=2, cy=1)
        assert Record.objects.count() == count


def test_someone_who_has_been_removed_cannot_dispute(api, club, olive, trio):
    ann, bo, _ = trio
    game = api(ann).post(RESULTS, body(ann=30, bo=20)).json()
    membership.remove_member(club, olive, bo)
    assert act(api(bo), game, "report", seats=scores(1, 2)).status_code == 403


def test_a_guests_games_follow_a_merge_and_its_undoing(club, olive, trio):
    guest = guests.add_guest(club, olive, "Liv").player
    handle, game = guest.handle, record(club, trio[0], ann=3, Liv=2)
    merges.merge_guest(club, olive, guest, olive)
    assert [row["score"] for row in personal_data(olive.user)["cardboard_games"]] == [2]
    guest = merges.undo_merge(club, olive, handle)
    assert [str(side) for side in game.sides.all()] == ["ann", "Liv"]
    with pytest.raises(Conflict, match="same game"):
        merges.merge_guest(club, olive, guest, trio[0])


def test_the_form_keeps_what_was_typed_and_the_page_confirms(client, club, trio):
    ann, bo, _ = trio
    client.force_login(ann.user)
    address = "/clubs/rose-growers/results/new/?game=pollinators"
    typed = {"player_0": "ann", "pad_flowers_0": 7, "pad_pollinators_0": 4, "pad_flowers_2": 9}
    page = client.post(address, typed | {"player_2": "<b>ob"})
    assert "no member called" in page.text
    assert 'value="&lt;b&gt;ob"' in page.text

    game = client.post(address, typed | {"player_2": "bo"}).url
    assert "Confirm the result" not in client.get(game).text
    client.force_login(bo.user)
    assert "Confirm the result" in client.get(game).text
    client.post(game, {"score_0": 1, "score_1": 9})
    assert "The reports differ" in client.get(game).text
    client.post(f"{game}confirm/", {"revision": 2, "report": 1})
    placings = Record.objects.get().placings.all()
    assert [(each.score, each.breakdown["flowers"]) for each in placings] == [(11, 7), (9, 9)]
