"""Every expected figure here was worked out on paper from the `season` fixture's table."""

import pytest

from portal.accounts.models import Player
from portal.accounts.services.merging import merge_players
from portal.clubs.models import Club, Membership
from portal.ratings.queries import standings
from tests.portal.stats.histories import ROSALIE, SHOW, A, B, answer, downloaded, game, rows, seat


def picked(found, *fields):
    return [tuple(row[field] for field in fields) for row in found]


def test_a_players_figures(season, api):
    ann = answer(api(), "players/ann/")
    assert (ann["games"], ann["wins"], ann["win_rate"], ann["mean_score"]) == (4, 1.5, 0.5, 175)
    assert picked(ann["places"], "seats", "places") == [(2, [1, 0]), (3, [1, 1, 0])]
    assert picked(ann["characters"], "character", "games", "wins") == [(A, 3, 1), (B, 1, 0.5)]
    assert picked(ann["best_scores"], "score") == [(250,), (200,), (150,), (100,)]
    assert picked(ann["recent"], "record") == [(each.public_id,) for each in season[3::-1]]
    assert picked(ann["rivals"], "player", "ahead", "level", "behind") == [
        ("bo", 2, 1, 0),
        ("cy", 1, 0, 1),
    ]
    assert picked(ann["trophies"], "title") == [(ROSALIE.solo_title(250),)]
    assert picked(ann["ratings"], "list", "rating", "peak", "provisional") == [
        ("site", 1530, 1530, True)
    ]
    assert picked(ann["standing"]["history"], "record", "rating") == [(season[0].public_id, 1530)]
    assert answer(api(), "players/ann/", seats=3)["mean_score"] == 125


def test_points_are_set_against_a_field_of_the_same_table_sizes(season, api):
    # The field's means are 15 with two seats and 13.4 with three. Only ann has played solo.
    show = answer(api(), "players/ann/")["points"][0]
    assert show == {
        "category": SHOW,
        "mean": (20 + 15 + 10) / 3,
        "field_mean": pytest.approx((15 + 2 * 13.4) / 3),
    }


def test_a_leaver_keeps_the_place_and_loses_the_score(season, api):
    bo = answer(api(), "players/bo/")
    assert (bo["games"], bo["games_left"], bo["mean_score"]) == (3, 1, 125)
    assert picked(bo["places"], "seats", "places") == [(2, [0, 1]), (3, [1, 0, 1])]
    assert picked(bo["characters"], "character") == [(A,), (B,)]
    assert picked(bo["best_scores"], "score") == [(150,), (100,)]


def test_a_player_with_no_games(ann, api, client):
    found = answer(api(), "players/ANN/")
    assert (found["games"], found["win_rate"], found["mean_score"]) == (0, None, None)
    assert not any(found[part] for part in ("ratings", "places", "points", "rivals", "trophies"))
    assert "No games of Rosalie" in client.get("/players/ann/").text


def test_head_to_head_from_either_side(season, api):
    fields = ("game", "games", "ahead", "level", "behind")
    assert rows(api(), "players/ann/versus/bo/", *fields, game="") == [
        ("rosalie", 3, 2, 1, 0),
        ("pollinators", 0, 0, 0, 0),
    ]
    assert rows(api(), "players/bo/versus/ann/", *fields)[0] == ("rosalie", 3, 0, 1, 2)


def test_a_bot_in_two_seats_is_one_rival(ann, api, work):
    bot = Player.objects.bot("easy")
    game(seat(bot, 3, 1), seat(ann, 2, 2), seat(bot, 1, 3))
    work()
    assert rows(api(), "players/ann/versus/bot:easy/", "games", "behind")[0] == (1, 1)


def test_searching_a_history(season, api):
    def found(**query):
        ids = [each.public_id for each in season]
        return [
            ids.index(row["record"]) for row in rows(api(), "appearances/", player="ann", **query)
        ]

    assert found() == [3, 2, 1, 0]
    assert found(rival="cy") == [2, 1]
    assert found(character=A, place=1, seats="many") == [0]
    assert found(versus=A) == [1]
    assert found(list="site") == [0]
    assert found(rival="nobody") == []


def test_private_games_show_only_to_those_who_may_see_them(ann, bo, cy, person, api, work):
    club = Club.objects.create(slug="shed", name="Shed", private=True)
    Membership.objects.create(club=club, player=cy)
    game(seat(ann, 1, 10, A), seat(bo, 2, 5, B), private=True)
    game(seat(ann, 1, 20, A), seat(bo, 2, 5, B), club=club)
    work()
    for viewer, scores, lists in [
        (None, [], 1),
        (person("di"), [], 1),
        (cy, [20], 2),
        (ann, [20, 10], 1),
    ]:
        client = api(viewer)
        profile = answer(client, "players/ann/")
        assert [row["score"] for row in profile["best_scores"]] == scores
        assert profile["games"] == len(profile["standing"]["history"]) == len(scores)
        assert sum(row["games"] for row in profile["rivals"]) == len(scores)
        assert len(profile["ratings"]) == lists
        last = profile["ratings"][-1]["list"]
        assert answer(client, "players/ann/", list=last)["standing"]["list"] == last
        assert len(rows(client, "appearances/", player="ann")) == len(scores)
        assert rows(client, "players/bo/versus/ann/")[0]["games"] == len(scores)


def test_a_private_clubs_guest_is_not_to_be_found(ann, bo, api):
    club = Club.objects.create(slug="shed", name="Shed", private=True)
    guest = Player.objects.create_unregistered(Player.Kind.GUEST, "Annika")
    Player.objects.create_unregistered(Player.Kind.VISITOR, "Anna")
    for member in (guest, bo):
        Membership.objects.create(club=club, player=member)
    assert rows(api(ann), "players/", "player", q="AN") == [("ann",)]
    assert rows(api(bo), "players/", "player", q="AN") == [("ann",), ("Annika",)]
    address = f"/api/v1/players/{guest.handle}/?game=rosalie"
    assert [api(each).get(address).status_code for each in (ann, bo)] == [404, 200]


def test_a_claimed_guests_games_move_over(ann, bo, api, work):
    guest = Player.objects.create_unregistered(Player.Kind.GUEST, "Annie")
    game(seat(guest, 1, 10, A), seat(bo, 2, 5, B))
    game(seat(ann, 2, 20, A), seat(bo, 1, 50, B))
    work()
    merge_players(guest, ann)
    work()
    assert answer(api(), "players/ann/")["mean_score"] == 15
    assert picked(answer(api(), "players/bo/")["rivals"], "player", "games") == [("ann", 2)]


def test_the_idle_are_listed_only_when_asked_for(ann, bo, cy, api, client, work):
    game(seat(cy, 1, 2), seat(bo, 2, 1))
    game(seat(ann, 1, 2), seat(bo, 2, 1), day=181)
    work()

    def listed(query=""):
        return picked(downloaded(client, f"/ratings/?csv=ratings{query}"), "Rank", "Player")

    assert listed() == [("1", "ann"), ("2", "bo")]
    assert listed("&idle=true") == [("1", "cy"), ("2", "ann"), ("3", "bo")]
    assert listed("&sort=-ratings.games") == [("2", "bo"), ("1", "ann")]
    ranks = [answer(api(), f"players/{name}/")["standing"]["rank"] for name in ("ann", "bo", "cy")]
    assert ranks == [1, 2, None]


def test_a_long_rating_history_is_thinned_but_ends_at_the_present(ann, bo, api, work, monkeypatch):
    monkeypatch.setattr(standings, "HISTORY_POINTS", 3)
    for day in range(8):
        game(seat(ann, 1, 2), seat(bo, 2, 1), day=day)
    work()
    rating = answer(api(), "players/ann/")["standing"]
    assert [point["games"] for point in rating["history"]] == [2, 5, 8]
    assert rating["history"][-1]["rating"] == rating["rating"]
