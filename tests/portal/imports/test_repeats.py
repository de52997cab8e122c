import pytest

from portal.accounts.models import Player
from portal.accounts.services.merging import merge_players
from portal.records.models import Record
from portal.records.services import correct_record, void_records


def file(*rows):
    """Each row is a game's number and time, and perhaps Ann's score."""
    lines = (f"2026-03-14,{number},{time},{score or 30},20" for number, time, score in rows)
    return "\n".join(["date,game,time,Ann,Bo", *lines])


def game(number="", time="", score=None):
    return number, time, score


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        ([game()], [game()], 0),
        ([game()], [game(), game()], 1),
        ([game(), game()], [game(), game(), game(score=31)], 1),
        ([game(1)], [game(2)], 1),
        ([game(2)], [game(1), game(2), game(3)], 2),
        ([game(1)], [game()], 0),
        ([game()], [game(1), game(2)], 1),
        ([game(time="19:00:11")], [game(time="19:00")], 0),
        ([game(time="19:00")], [game(time="21:00")], 1),
        ([game(time="19:00")], [game()], 0),
        ([game(1), game(2, score=40)], [game(1, score=50), game(2), game(3, score=40)], 1),
        ([game(1, "19:00")], [game(1, "19:30")], 0),
    ],
)
def test_only_what_is_new_is_added(run_import, first, second, added):
    assert run_import(file(*first))["added"] == len(first)
    report = run_import(file(*second))
    assert (report["added"], report["skipped"]) == (added, len(second) - added)


def test_a_changed_result_is_reported_and_not_counted_twice(run_import):
    run_import(file(game(1)))
    report = run_import(file(game(1, score=31)))
    assert report["added"] == 0
    assert "but another result" in report["notes"][-2]
    assert "--changed correct" in report["notes"][-1]


def test_a_corrected_or_voided_game_does_not_come_back(run_import):
    run_import(both := file(game(), game(score=31)))
    one, other = Record.objects.all()
    placings = list(one.placings.all())
    placings[0].score = 99
    correct_record(one, placings)
    void_records([other], "Played wrongly")
    assert run_import(both)["added"] == 0


def test_a_guest_who_gets_an_account_is_still_known_by_the_old_name(run_import, club, person):
    run_import(file(game(1)))
    robert = person("robert")
    merge_players(Player.objects.get(name="Bo"), robert)
    report = run_import(file(game(1), game(2)))
    assert (report["added"], report["guests"], robert.placings.count()) == (1, [], 2)


def test_each_club_has_its_own_games_and_guests(run_import):
    run_import(file(game()))
    report = run_import(file(game()), club="another")
    assert (report["added"], report["guests"]) == (1, ["Ann", "Bo"])
