"""Every expected figure here was worked out on paper from the `season` fixture's table."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.models import Club, Membership
from portal.stats.arithmetic import ONE_WIN, Figures, chances
from tests.portal.stats.histories import CARD, OTHER_CARD, A, B, C, game, house_edition, rows, seat


def played(client, **query):
    found = rows(client, "characters/", "character", "games", "wins", **query)
    return {character: (games, wins) for character, games, wins in found if games}


def test_a_characters_figures(season, api):
    first, second, third, unplayed, *_ = rows(api(), "characters/")
    assert first == {
        "character": A,
        "name": first["name"],
        "games": 3,
        "wins": 1.5,
        "win_rate": 0.5,
        "win_rate_low": pytest.approx(0.1253, abs=1e-4),
        "win_rate_high": pytest.approx(0.8747, abs=1e-4),
        "fair_share": pytest.approx((1 / 2 + 1 / 3 + 1 / 3) / 3),
        "wins_above_predicted": 0.5,
        "mean_score": 150,
        "score_spread": 50,
        "pick_rate": pytest.approx(3 / 7),
    }
    assert (second["wins"], second["wins_above_predicted"]) == (1.5, -0.5)
    assert (third["games"], third["mean_score"], third["score_spread"]) == (1, 90, None)
    assert third["wins_above_predicted"] is None
    assert (unplayed["games"], unplayed["win_rate"], unplayed["pick_rate"]) == (0, None, 0)


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_intervals_are_those_of_newcombe_1998(wins, games, low, high):
    figures = Figures(games, games, wins * ONE_WIN)
    assert (figures.low, figures.high) == pytest.approx((low, high), abs=5e-5)


def test_a_lead_of_400_is_ten_to_one():
    assert chances([1900, 1500, 1500]) == pytest.approx([10 / 12, 1 / 12, 1 / 12])


def test_predictions_follow_a_game_that_arrives_late(ann, bo, api, work):
    game(seat(ann, 1, 1, A), seat(bo, 2, 0, B), day=5)
    work()
    game(seat(ann, 1, 1, C), seat(bo, 2, 0, B), day=1)
    work()
    # Now 1530 against 1470, which is a chance of 0.5855.
    assert rows(api(), "characters/")[0]["wins_above_predicted"] == pytest.approx(0.4145, abs=1e-4)


def test_cards(season, api):
    cards = {
        row[0]: row[1:]
        for row in rows(api(), "traits/", "trait", "games", "wins", "pick_rate", "mean_score")
    }
    assert cards[CARD] == (2, 1.5, pytest.approx(2 / 3), 175)
    assert cards[OTHER_CARD] == (1, 0.5, pytest.approx(1 / 3), 150)


def test_species_are_not_diluted_by_results_without_detail(ann, bo, api, work):
    game(seat(ann, 1, 30, traits=["flower_bonus"]), seat(bo, 2, 20), name="pollinators")
    game(seat(ann, 1, None), seat(bo, 2, None), name="pollinators", edition=None, source="table")
    work()
    found = rows(
        api(), "traits/", "trait", "group", "games", "wins", "pick_rate", game="pollinators"
    )
    assert ("flower_bonus", "Bonuses", 1, 1, 0.5) in found


def test_matchups_leave_out_a_leaver_on_either_side(season, api):
    found = rows(api(), "matchups/", "character", "rival", "ahead", "level", "behind")
    met = {row[:2]: row[2:] for row in found if any(row[2:])}
    assert met == {
        (A, B): (1, 1, 1),
        (B, A): (1, 1, 1),
        (A, C): (1, 0, 0),
        (C, A): (0, 0, 1),
        (B, C): (1, 0, 0),
        (C, B): (0, 0, 1),
    }


def test_seat_advantage(season, api):
    assert rows(api(), "positions/", "seats", "position", "games", "wins") == [
        (2, 0, 1, 1),
        (2, 1, 1, 0),
        (3, 0, 2, 0.5),
        (3, 1, 2, 1.5),
        (3, 2, 1, 0),
    ]


def test_one_lucky_game_does_not_make_the_best_player(ann, bo, cy, api, work):
    game(seat(bo, 1, 1, A), seat(cy, 2, 0, B))
    for place in (1, 1, 1, 1, 2):
        game(seat(ann, place, 1, A), seat(cy, 3 - place, 0, B))
    work()
    assert rows(api(), f"characters/{A}/players/", "player", "games", "wins") == [
        ("ann", 5, 4),
        ("bo", 1, 1),
    ]


def test_filters_and_the_games_behind_them(season, api):
    for query, expected in [
        ({"seats": 2}, {A: (1, 1), B: (1, 0)}),
        ({"seats": 1}, {A: (1, 0)}),
        ({"period": "2026-02"}, {A: (1, 0), B: (1, 1)}),
        ({"period": "2026"}, {A: (3, 1.5), B: (3, 1.5), C: (1, 0)}),
        ({"period": "2025"}, {}),
        ({"band": "1400-1549"}, {A: (1, 1), B: (1, 0)}),
        ({"band": "unrated", "period": "2026-01"}, {A: (1, 0.5), B: (1, 0.5), C: (1, 0)}),
    ]:
        assert played(api(), **query) == expected
        for character in (A, B, C):
            behind = rows(api(), "appearances/", character=character, **query)
            assert len(behind) == expected.get(character, [0])[0]


def test_bots_never_pass_for_people(ann, bo, person, api, work):
    game(seat(Player.objects.bot("easy"), 1, 9, A), seat(ann, 2, 5, B))
    game(seat(person("program", is_bot=True), 1, 9, A), seat(ann, 2, 5, B))
    game(seat(bo, 1, 9, C), seat(ann, 2, 5, B))
    work()
    assert played(api()) == {B: (3, 0), C: (1, 1)}
    assert played(api(), bots="none") == {B: (1, 0), C: (1, 1)}
    assert played(api(), bots="true") == {A: (2, 2), B: (3, 0), C: (1, 1)}
    assert rows(api(), f"characters/{A}/players/") == []


def test_editions_stay_apart(ann, bo, api, work):
    club = Club.objects.create(slug="shed", name="Shed")
    game(seat(ann, 1, 9, A), seat(bo, 2, 5), club=club)
    game(seat(ann, 1, 9, B), seat(bo, 2, 5), club=club, edition=house_edition())
    game(seat(ann, 1, 9, C), seat(bo, 2, 5), club=club, edition=None, source="table")
    work()
    assert set(played(api(), club="shed")) == {A, C}
    assert set(played(api(), club="shed", edition="house")) == {B}
    assert set(played(api(), club="shed", edition="all")) == {A, B, C}


def test_a_private_clubs_games_are_for_its_members(ann, bo, cy, api, work):
    club = Club.objects.create(slug="shed", name="Shed", private=True)
    Membership.objects.create(club=club, player=ann)
    game(seat(ann, 1, 9, A), seat(bo, 2, 5), club=club)
    game(seat(ann, 1, 9, B), seat(bo, 2, 5), private=True)
    work()
    assert played(api(ann)) == {}
    assert played(api(ann), club="shed") == {A: (1, 1)}
    assert api(cy).get("/api/v1/characters/?game=rosalie&club=shed").status_code == 404
    for private, expected in [(False, {A: (1, 1)}), (True, {})]:
        club.private = private
        club.save()
        work()
        assert played(api()) == expected
        assert len(rows(api(), "appearances/")) == 2 * len(expected)


def test_a_hidden_game_counts_once_it_is_revealed(ann, api, work):
    until = timezone.now() + timedelta(hours=1)
    game(seat(ann, 1, 200, A), hidden_until=until)
    work()
    assert played(api(), seats=1) == {}
    assert rows(api(), "appearances/", player="ann") == []
    with time_machine.travel(until + timedelta(seconds=1)):
        work()
        assert played(api(), seats=1) == {A: (1, 0)}


@pytest.mark.parametrize(
    "query", ["", "game=chess", "game=rosalie&seats=9", "game=rosalie&period=2026-13"]
)
def test_a_bad_filter_is_refused_by_name(api, query):
    response = api().get(f"/api/v1/characters/?{query}")
    assert response.status_code == 400
    assert response.json()["detail"].startswith(query.split("&")[-1].partition("=")[0] or "game")
