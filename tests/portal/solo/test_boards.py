import pytest

from portal.matches.services import leaving
from portal.records.services import delete_records, void_records
from portal.solo.models import Ruling
from tests.portal.playing import play_out, start
from tests.portal.stats.histories import ROSALIE, A, B, answer, game, house_edition, rows, seat

SECOND_RANK = ROSALIE.solo_ranks[1]


def solo(player, score, character=A, **fields):
    return game(seat(player, 1, score, character), **fields)


def board(client, **query):
    return rows(client, "solo/", "player", "score", "attempts", **query)


def give_up(player, **terms):
    leaving.resign(start(player, game="rosalie", **{"rated": True} | terms).pk, player)


@pytest.fixture
def games(ann, bo, cy, work):
    played = [
        solo(ann, 150, day=0),
        solo(ann, 190, B, day=3),
        solo(ann, 190, day=40),
        solo(bo, 190, day=2),
        solo(cy, 310, B, day=41),
    ]
    work()
    return played


def test_each_players_best_with_ties_to_the_earlier(games, api):
    assert rows(api(), "solo/", "rank", "player", "score", "title", "record", "attempts") == [
        (1, "cy", 310, ROSALIE.solo_ranks[-1].title, games[4].public_id, 1),
        (2, "bo", 190, ROSALIE.solo_ranks[0].title, games[3].public_id, 1),
        (3, "ann", 190, ROSALIE.solo_ranks[0].title, games[1].public_id, 3),
    ]
    assert rows(api(), "solo/", "rank", offset=2) == [(3,)]
    assert board(api(), character=A) == [("bo", 190, 1), ("ann", 190, 2)]
    assert board(api(), period="2026-02") == [("cy", 310, 1), ("ann", 190, 1)]
    assert board(api(), period="2026-01", character=A) == [("bo", 190, 1), ("ann", 150, 1)]


def test_your_position_next_rank_and_grid(games, ann, api, client):
    mine = answer(api(), "solo/players/ann/")
    assert mine["best"]["rank"] == 3
    assert mine["next_rank"] == {"title": SECOND_RANK.title, "points": SECOND_RANK.minimum - 190}
    assert [(row["character"], row["score"]) for row in mine["characters"]] == [(A, 190), (B, 190)]
    assert answer(api(), "solo/players/cy/")["next_rank"] is None
    client.force_login(ann.user)
    page = client.get("/solo/").text
    assert "3rd" in page
    assert f"more points for {SECOND_RANK.title}" in page
    assert f"{games[1].get_absolute_url()}replay/" in page


def test_the_next_best_takes_the_place_of_a_game_voided_or_deleted(games, api, work):
    void_records([games[1]], "A test")
    delete_records([games[2], games[4]])
    work()
    assert board(api()) == [("bo", 190, 1), ("ann", 150, 1)]


def test_what_does_not_count(ann, api, work):
    solo(ann, 300, rated=False)
    solo(ann, 300, private=True)
    solo(ann, 300, source="imported")
    solo(ann, 300, hidden_until=solo(ann, 100).played_at)
    give_up(ann, rated=False)
    play_out(start(ann, game="rosalie", rated=True, arranged=True, seed=7), work)
    assert board(api()) == [("ann", 100, 1)]


def test_editions_and_bots_stand_apart(ann, bo, person, api, work):
    solo(ann, 100)
    solo(bo, 200, edition=house_edition())
    solo(person("program", is_bot=True), 300)
    work()
    assert board(api()) == [("ann", 100, 1)]
    assert board(api(), edition="house") == [("bo", 200, 1)]
    assert board(api(), bots="true") == [("program", 300, 1)]


def test_the_last_ten_with_a_game_given_up_as_zero(ann, bo, api, work):
    for day, score in enumerate([900, 900, *range(110, 200, 10)]):
        solo(ann, score, day=day - 400)
    give_up(ann)
    solo(bo, 300)
    work()
    assert rows(
        api(), "solo/last-ten/", "player", "mean", "attempts", "abandoned", "provisional"
    ) == [
        ("ann", 135, 10, 1, False),
        ("bo", 300, 1, 0, True),
    ]
    assert board(api())[0] == ("ann", 900, 12)


def test_staff_void_and_bar_with_a_logged_reason(games, cy, person, api, client, work):
    staff = person("keeper", is_staff=True)
    client.force_login(staff.user)
    client.post(f"{games[3].get_absolute_url()}void/", {"reason": "Helped by a friend"})
    assert api(staff).post("/api/v1/players/cy/bar/", {"reason": "A program"}).status_code == 204
    work()
    assert rows(api(), "solo/", "rank", "player") == [(1, "ann")]
    assert rows(api(), "solo/last-ten/", "player") == [("ann",)]
    assert "Helped by a friend" in client.get(games[3].get_absolute_url()).text
    assert "A program" in str(cy.user.notices.get())
    client.post("/players/cy/bar/", {"reason": "Our mistake", "lift": ""})
    assert rows(api(), "solo/", "player") == [("cy",), ("ann",)]
    assert list(Ruling.objects.values_list("staff", "action", "reason")) == [
        (staff.pk, "lift", "Our mistake"),
        (staff.pk, "bar", "A program"),
        (staff.pk, "void", "Helped by a friend"),
    ]


def test_a_ruling_needs_staff_a_reason_and_something_to_change(games, ann, person, api, client):
    staff, void = person("keeper", is_staff=True), f"{games[0].get_absolute_url()}void/"
    for address in (void, "/players/bo/bar/"):
        assert api(ann).post(f"/api/v1{address}", {"reason": "Mine"}).status_code == 403
        for who, reason, status in [(ann, "Mine", 403), (staff, " ", 400)]:
            client.force_login(who.user)
            assert client.post(address, {"reason": reason}).status_code == status
        twice = [api(staff).post(f"/api/v1{address}", {"reason": "Why"}) for _ in range(2)]
        assert [each.status_code for each in twice] == [204, 409]
    assert Ruling.objects.count() == 2
