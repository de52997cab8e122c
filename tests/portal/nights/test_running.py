from datetime import timedelta

import pytest

from portal.cardboard.models import CardboardGame
from portal.clubs.services import merges
from portal.core.exceptions import Conflict, Refusal
from portal.nights.queries.standings import night_standings
from portal.nights.services import attendance, tables
from tests.portal.competitions.playing import player
from tests.portal.nights.club_life import plan, play, record


@pytest.fixture
def night(club, clock):
    night = plan(club, repeat="weekly").nights.first()
    clock.move_to(night.starts_at)
    return night


def layout(night):
    current = night.tables.filter(round=night.round).listed()
    return [sorted(map(str, table.players)) for table in current]


def test_a_latecomer_joins_a_table_and_two_get_their_own(night, olive, members):
    first, (late, *later) = members("a b c"), members("x y z")
    attendance.mark(night, olive, first)
    [table] = tables.seat(night, olive)
    attendance.mark(night, olive, [late])
    with pytest.raises(Conflict, match="Fewer than two"):
        tables.seat(night, olive)
    tables.move(night, olive, late, table)
    attendance.mark(night, olive, later)
    with pytest.raises(Refusal, match="full"):
        tables.move(night, olive, later[0], table)
    tables.seat(night, olive)
    assert (night.round, layout(night)) == (1, [["a", "b", "c", "x"], ["y", "z"]])

    tables.seat(night, olive, who="again")
    assert (night.round, list(map(len, layout(night)))) == (1, [3, 3])
    assert CardboardGame.objects.count() == 2


def test_an_early_leaver_keeps_their_game_and_gets_no_more(night, olive, members):
    leaver, mistaken, *rest = members("a b c d")
    attendance.mark(night, olive, [leaver, *rest])
    [table] = tables.seat(night, olive)
    attendance.mark(night, olive, [mistaken])
    attendance.unmark(night, olive, [leaver, mistaken])
    assert [(str(each), each.left) for each in night.attendance.all()] == [
        ("a", True),
        ("c", False),
        ("d", False),
    ]
    play(table, [3, 2, 1])
    with pytest.raises(Conflict, match="has a result"):
        tables.break_up(table, olive)
    tables.seat(night, olive, round=1)
    assert (night.round, layout(night), len(night_standings(night))) == (2, [["c", "d"]], 3)
    with pytest.raises(Conflict, match="since you looked"):
        tables.seat(night, olive, who="everyone", round=1)


def test_an_owed_game_that_is_put_off_counts_on_the_night_it_is_played(night, olive, make, clock):
    league = make("league", 2, seats=2, over_the_table=True)
    pair, following = [player("p1"), player("p2")], night.series.nights.all()[1]
    with pytest.raises(Conflict, match="another day"):
        attendance.mark(following, olive, pair)
    for each in (night, following):
        clock.move_to(each.starts_at)
        attendance.mark(each, olive, pair)
        [table] = tables.seat(each, olive)
        assert table.fixture == league.fixtures.first()
    play(table, [5, 4])
    assert (len(night_standings(night)), len(night_standings(following))) == (0, 2)


def test_a_game_recorded_from_a_phone_finds_its_table_or_its_night(night, club, olive, members):
    a, b, c, _ = members("a b c absent")
    attendance.mark(night, olive, [a, b])
    [table] = tables.seat(night, olive, game="pollinators")
    attendance.mark(night, olive, [c])
    assert record(club, a, b=1, a=2) == table.game
    record(club, olive, a=5, c=4)
    record(club, olive, a=5, absent=4)
    assert layout(night) == [["a", "b"], ["a", "c"]]


def test_the_organisers_page_from_ticks_to_the_projector(organiser, night, olive, members, clock):
    members("ann bo")
    page = night.get_absolute_url()
    organiser.post(f"{page}attendance/", {"here": ["ann", "bo"], "newcomer": "Liv <i>"})
    # A page that was opened before those ticks unticks nobody.
    organiser.post(f"{page}attendance/", {"here": ["olive"], "before": ""})
    organiser.post(f"{page}seat/", {"game": "rosalie", "seats": 4, "who": "free", "round": 0})
    organiser.post(f"{page}move/", {"player": "olive", "to": ""})
    organiser.post(f"{page}timer/", {"action": "start", "minutes": 10})
    clock.shift(timedelta(seconds=90))
    organiser.post(f"{page}timer/", {"action": "pause"})
    clock.shift(timedelta(seconds=90))
    organiser.post(f"{page}timer/", {"action": "resume"})
    assert "Who is here: 4" in organiser.get(f"{page}run/").text
    shown = organiser.get(f"{page}projector/").text
    assert all(each in shown for each in ("Table 1", "Liv &lt;i&gt;", "8:30", "</strong> olive"))


def test_attendance_follows_a_merged_guest(night, club, olive):
    attendance.admit_by_name(night, olive, "Liv")
    merges.merge_guest(club, olive, player("Liv"), olive)
    assert night.attendance.get().player == olive


def test_the_api_runs_a_night(api, night, olive, members):
    members("ann bo cy")
    client, route = api(olive), f"/api/v1/nights/{night.public_id}/"
    for name in ("ann", "bo", "cy"):
        assert client.put(f"{route}attendance/{name}/", {}).json()["left"] is False
    [table] = client.post(f"{route}tables/", {"game": "pollinators"}).json()["results"]
    moved = client.post(f"{route}move/", {"player": "cy", "game": "rosalie"}).json()["results"]
    assert client.delete(f"{route}tables/{moved[1]['id']}/").status_code == 204
    seats = [{"score": 2}, {"score": 2}]
    client.post(f"/api/v1/results/{table['result']}/result/", {"seats": seats})
    standings = client.get(f"{route}standings/").json()["results"]
    assert [(row["player"], row["rank"], row["points"]) for row in standings] == [
        ("ann", 1, 5.5),
        ("bo", 1, 5.5),
    ]
    assert client.post(f"{route}timer/", {"command": "start"}).json()["timer_seconds"] == 5400
