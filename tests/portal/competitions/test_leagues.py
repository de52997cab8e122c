from collections import Counter
from datetime import timedelta

import pytest

from portal.competitions.formats.league_promotion import movements
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import entries, moderation, setup
from portal.competitions.services.roster import enter_roster, place_by_hand
from portal.core.exceptions import Conflict, Refusal
from tests.portal.competitions.playing import (
    in_play,
    names,
    notices,
    order,
    play_round,
    play_to_the_end,
    player,
    points,
)

SMALL = {"seats": 2, "division_size": 3, "promoted": 1, "over_the_table": True}


def preview(season):
    return [[str(entry) for entry in division] for division in season.format.preview_divisions()]


def test_forty_five_entrants_play_four_games_each(make):
    league = make("league", guests=45)
    assert [len(table.rows) for table in rankings(league)] == [7, 7, 7, 6, 6, 6, 6]
    seats = Counter((name, seat) for f in in_play(league) for seat, name in enumerate(names(f)))
    assert (len(seats), set(seats.values())) == (45 * 4, {1})


def test_the_table_shows_who_would_go_up_and_down(make):
    league = make("league", guests=12, division_size=4, tier_widths=[1, 2], promoted=1)
    assert {t.name: [row.zone[:1] for row in t.rows] for t in rankings(league)} == {
        "Division 1": ["", "", "r", "r"],
        "Division 2A": ["p", "", "", ""],
        "Division 2B": ["p", "", "", ""],
    }


def test_the_next_wave_begins_when_the_last_is_done(make):
    league = make("league", guests=7, waves=2)
    assert len(in_play(league)) == 4
    play_round(league)
    assert len(in_play(league)) == 3


def test_rollover_asks_everyone_and_fills_leavers_places_from_below(make, person, clock, work):
    first = make("league", 9, **SMALL)
    play_to_the_end(first)
    second = first.seasons().get(season=2)
    assert "Are you playing again?" in notices("p2")[-1]

    assert preview(second) == [["p1", "p2", "p4"], ["p3", "p5", "p7"], ["p6", "p8", "p9"]]

    entries.withdraw(second, player("p2"), player("p2"))
    for number in (1, 3, 4, 5, 6, 7, 8, 9):
        entries.enter(second, player(f"p{number}"))
    entries.enter(second, person("new"))
    assert preview(second) == [["p1", "p4", "p5"], ["p3", "p7", "p8"], ["p6", "p9", "new"]]
    moves = {
        str(e): move for e, move in movements(second, second.format.preview_divisions()).items()
    }
    assert moves == dict.fromkeys(["p4", "p5", "p7", "p8"], "up") | {
        "p3": "down",
        "p6": "down",
        "new": "new",
    }

    place_by_hand(second, player("olive"), divisions={"new": 2})
    clock.shift(timedelta(days=7))
    work()
    assert [order(second, n) for n in (1, 2)] == [["p3", "p7", "new"], ["p8", "p6", "p9"]]
    assert order(first) == ["p1", "p2", "p3"]


def test_guests_stay_for_the_next_season_and_a_silent_account_does_not(make, clock, work):
    first = make("league", 1, guests=2, **SMALL)
    play_to_the_end(first)
    clock.shift(timedelta(days=7))
    work()
    assert order(first.next_season()) == ["g1", "g2"]
    assert "It has begun without you" in notices("p1")[-1]


def test_our_bots_alone_play_one_season(make, olive):
    league = make("league", start=False, allow_bots=True, seats=2)
    enter_roster(league, olive, roster="bot:easy\nbot:random")
    setup.start_now(league, olive)
    play_to_the_end(league)
    assert (league.status, league.next_season()) == ("finished", None)


def test_leaving_and_signing_up_again_starts_at_the_bottom(make):
    first = make("league", 6, **SMALL)
    entries.withdraw(first, player("p1"), player("p1"))
    play_to_the_end(first)
    second = first.seasons().get(season=2)
    for number in range(1, 7):
        entries.enter(second, player(f"p{number}"))
    assert preview(second)[-1][-1] == "p1"


def test_a_running_league_moves_in_from_a_roster(make, olive):
    league = make("league", start=False, **SMALL)
    enter_roster(league, olive, roster="Ann Lee, 2\nBo;1\n\nCy\t2\nDi, 1\nEd, 2\nFlo, 2")
    assert preview(league) == [["Bo", "Di"], ["Ann Lee", "Cy", "Ed", "Flo"]]


def test_a_roster_names_parallel_divisions_as_they_are_shown(make, olive):
    league = make("league", start=False, **SMALL | {"tier_widths": [1, 2]})
    with pytest.raises(Refusal, match=r"no Division 2\. They run Division 1, Division 2A"):
        enter_roster(league, olive, roster="Ann, 2")
    enter_roster(league, olive, roster="A, 2b\nB, Division 2B\nC, 1\nD, 1\nE, 2A\nF, 2A")
    assert preview(league) == [["C", "D"], ["E", "F"], ["A", "B"]]


def test_a_bad_roster_names_each_line_and_enters_nobody(make, olive):
    league = make("league", start=False)
    with pytest.raises(Refusal, match=r"Line 2: .* 'zed'\. Line 3: olive is listed twice"):
        enter_roster(league, olive, roster="olive\nzed\nOlive")
    assert not league.entries.exists()


def test_a_withdrawn_players_tables_play_on_without_them(make, olive):
    league = make("league", 4, waves=2)
    entries.withdraw(league, olive, player("p4"))
    play_round(league)
    assert {fixture.match.seat_count for fixture in in_play(league)} == {3}


def test_a_latecomer_meets_each_rival_and_the_rest_still_play_equally(make, olive, club):
    league = make("league", guests=6)
    entries.add_entrant(league, olive, player="olive")
    games = Counter(name for fixture in in_play(league) for name in names(fixture))
    assert games == {"olive": 2} | {f"g{number}": 5 for number in range(1, 7)}

    moderation.redraw(league, olive)
    assert set(Counter(name for f in in_play(league) for name in names(f)).values()) == {4}
    assert set(points(league).values()) == {0}


def test_a_season_in_play_is_not_paired_again(make, olive):
    league = make("league", guests=7, waves=2)
    play_round(league)
    with pytest.raises(Conflict, match="all play equally"):
        moderation.redraw(league, olive)


def test_a_league_can_be_told_to_stop_after_this_season(make, olive):
    league = make("league", guests=4)
    setup.change_competition(league, olive, repeats=False)
    play_to_the_end(league)
    assert league.seasons().count() == 1
