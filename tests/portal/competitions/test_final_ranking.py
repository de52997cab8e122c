"""The podium, trophies, notices, Up and Down marks and next season all follow one ranking."""

from datetime import timedelta

import pytest

from portal.competitions.models import Competition
from portal.competitions.queries.rankings import rankings
from portal.competitions.queries.trophies import podiums
from portal.competitions.services import entries, setup
from portal.competitions.services.lifecycle import advance
from portal.core.exceptions import Conflict
from portal.matches.services.leaving import resign
from tests.portal.competitions.playing import (
    in_play,
    log,
    names,
    notices,
    order,
    play_round,
    play_to_the_end,
    player,
    points,
    rule,
)
from tests.portal.playing import reread, step

SMALL = {"seats": 2, "division_size": 3, "promoted": 1, "over_the_table": True}


def podium(client, competition):
    shown = client.get(competition.get_absolute_url()).context["podium"]
    return {entry.player.name: entry.rank for entry in shown}


def trophies(competition):
    players = [entry.player for entry in competition.entries.all()]
    return {each.name: won.place for each in players for won in podiums(each, None)}


def marks(season):
    return {str(row.entry): row.zone for t in rankings(season) for row in t.rows if row.zone}


def game_of(competition, *players):
    return next(each for each in competition.fixtures.listed() if {*names(each)} == {*players})


def test_a_leader_who_withdraws_leaves_first_place_to_the_next(make, client):
    cup = make("round_robin", 4, seats=2, over_the_table=True)
    play_round(cup)
    play_round(cup)
    entries.withdraw(cup, player("p1"), player("p1"))
    play_to_the_end(cup)
    assert points(cup)["p1"] == 2
    assert order(cup) == ["p2", "p3", "p4", "p1"]
    assert podium(client, cup) == trophies(cup) == {"p2": 1, "p3": 2, "p4": 3}
    assert notices("p2")[-1] == "Cup: You finished 1st of 4."
    assert not any("You finished" in text for text in notices("p1"))


def test_a_correction_after_the_end_moves_the_trophies_and_tells_those_concerned(make, client):
    cup = make("round_robin", 3, seats=2, over_the_table=True)
    play_to_the_end(cup)
    game = game_of(cup, "p1", "p2")
    rule(game, *(1 if name == "p2" else 2 for name in names(game)))
    assert podium(client, cup) == trophies(cup) == {"p2": 1, "p1": 2, "p3": 3}
    assert notices("p2")[-1] == "Cup: After a correction, you finished 1st of 3."
    assert notices("p3")[-1] == "Cup: You finished 3rd of 3."


@pytest.mark.parametrize("kind", ["swiss", "knockout", "round_robin", "league"])
@pytest.mark.parametrize("places", [(1, None), (None, None)])
def test_games_that_nobody_played_win_no_trophy(make, client, kind, places):
    cup = make(kind, 2, seats=2, round_count=1, over_the_table=True)
    rule(in_play(cup)[0], *places)
    cup.refresh_from_db()
    assert cup.status == "finished"
    assert podium(client, cup) == trophies(cup) == {}


def test_a_ladder_without_games_wins_no_trophy(make, olive, client):
    ladder = make("ladder", 2, seats=2)
    setup.close_ladder(ladder, olive)
    assert podium(client, ladder) == trophies(ladder) == {}


def test_the_one_behind_a_withdrawn_leader_is_marked_and_goes_up(make):
    first = make("league", 6, **SMALL)
    for rival in ("p5", "p6"):
        rule(game_of(first, "p4", rival))
    entries.withdraw(first, player("p4"), player("p4"))
    assert marks(first) == {"p3": "relegated", "p5": "promoted"}
    play_to_the_end(first)
    assert marks(first) == {"p3": "relegated", "p5": "promoted"}
    assert [str(each) for each in first.next_season().format.preview_divisions()[0]] == [
        "p1",
        "p2",
        "p5",
    ]


def test_a_corrected_season_marks_those_who_really_moved(make, clock, work):
    first = make("league", guests=6, **SMALL)
    play_to_the_end(first)
    game = game_of(first, "g4", "g5")

    def let_win(winner):
        rule(game, *(1 if name == winner else 2 for name in names(game)))

    let_win("g5")
    assert marks(first) == {"g3": "relegated", "g5": "promoted"}
    clock.shift(timedelta(days=7))
    work()
    let_win("g4")
    assert order(first, 1)[0] == "g4"
    assert marks(first) == {"g3": "relegated", "g5": "promoted"}
    assert "g5" in order(first.next_season())


def test_a_resigned_game_counts_as_played_for_buchholz(make, work):
    cup = make("swiss", 2, seats=2, round_count=1)
    [game] = in_play(cup)
    while not all(seat.step for seat in reread(game.match).seats):
        step(game.match)
    resign(game.match_id, player("p1"))
    work()
    rows = rankings(cup)[0].rows
    assert [(str(row.entry), row.standing.buchholz) for row in rows] == [("p2", 0), ("p1", 1)]


def test_what_finished_under_the_first_release_keeps_its_standings(make, olive):
    cup = make("swiss", guests=5, seats=2, round_count=2)
    play_round(cup)
    entries.withdraw(cup, olive, player("g1"))
    Competition.objects.update(legacy_standings=True)
    play_to_the_end(cup)
    advance(cup)
    rows = {str(row.entry): row for row in rankings(cup)[0].rows}
    assert rows["g1"].rank < 5
    assert rows["g1"].standing.buchholz == points(cup)["g3"]


def test_a_season_in_which_nobody_played_is_the_last_until_an_organiser_says(make, olive):
    league = make("league", 2, **SMALL)
    rule(in_play(league)[0], 1, None)
    league.refresh_from_db()
    assert league.next_season() is None
    assert "No new season was opened, as no game was played in this one" in notices("olive")[-1]

    setup.open_next_season(league, olive)
    assert league.next_season().entries.count() == 2
    with pytest.raises(Conflict, match="last season"):
        setup.open_next_season(league, olive)


def test_a_league_without_an_organiser_stops(make, club, work):
    league = make("league", 2, seats=2)
    [game] = in_play(league)
    club.memberships.update(is_organiser=False)
    resign(game.match_id, player("p1"))
    work()
    assert league.next_season() is None
    assert log(league)[-1] == "No new season was opened, as the club has no organiser."


def test_points_per_game_are_shown_where_a_late_entrant_has_fewer_games(make, olive, client):
    league = make("league", guests=6)
    assert "Per game" not in client.get(league.get_absolute_url()).text
    entries.add_entrant(league, olive, player="olive")
    play_to_the_end(league)
    assert "Per game" in client.get(league.get_absolute_url()).text
    assert rankings(league)[0].rows[0].standing.points_per_game == 10
    assert "Points-Per-Game" in client.get(f"{league.get_absolute_url()}standings.csv").text
