import io

import pytest
from django.core.management import call_command

from portal.accounts.models import Player
from portal.records.models import Record
from portal.usersettings.services import delete_account
from tests.portal.imports.samples import sample
from tests.portal.playing import record

SCORES = "date,p1,score 1,p2,score 2\n2026-03-14,Ann,30,Robret,20\n2026-03-14,Cy,25,Di,15\n"
WINS = "date,winner,loser\n2026-03-14,Ann,Robret\n2026-03-14,Cy,Di\n"
NUMBERED = "game,date,p1,score 1,p2,score 2\n1,2026-03-14,Ann,30,Robret,20\n2,2026-03-15,Cy,9,Di,8"


def stored():
    return [
        ", ".join(f"{p.player.name} {p.place} {p.score}" for p in each.placings.order_by("place"))
        for each in Record.objects.order_by("pk")
    ]


def undo(report):
    call_command("undo_import", report["import"], stdout=io.StringIO())


@pytest.mark.parametrize(
    ("sheet", "old", "new", "corrected"),
    [
        (SCORES, "Robret", "Robert", "Ann 1 30, Robert 2 20"),
        (SCORES, "Robret", "Bob", "Ann 1 30, Bob 2 20"),
        (SCORES, ",20", ",40", "Robret 1 40, Ann 2 30"),
        (SCORES, "Robret,20", "Robert,21", "Ann 1 30, Robert 2 21"),
        (SCORES, "30,Robret,20", "20,Robret,30", "Robret 1 30, Ann 2 20"),
        (WINS, "Robret", "Robert", "Ann 1 None, Robert 2 None"),
        (WINS, "Ann,Robret", "Robret,Ann", "Robret 1 None, Ann 2 None"),
        (NUMBERED, "Ann,30,Robret", "Anne,30,Robert", "Anne 1 30, Robert 2 20"),
    ],
)
def test_a_corrected_sheet_offers_the_correction(run_import, sheet, old, new, corrected):
    run_import(sheet)
    before, players, mended = stored(), Player.objects.count(), sheet.replace(old, new)
    report = run_import(mended)
    assert (report["added"], report["guests"], stored()) == (0, [], before)
    assert "--changed correct" in report["notes"][-1]
    report = run_import(mended, "--changed", "correct")
    assert (report["added"], report["corrected"], stored()) == (0, 1, [corrected, before[1]])
    for again in (mended, sheet):
        assert run_import(again)["skipped"] == 2
    undo(report)
    assert (stored(), Player.objects.count()) == (before, players)


def test_a_changed_game_can_be_declared_another(run_import):
    run_import(SCORES)
    assert run_import(SCORES.replace(",20", ",21"), "--changed", "2=add")["added"] == 1


def test_a_corrected_date_is_not_a_second_game(run_import):
    run_import(NUMBERED + "\n3,2026-03-16,Ann,5,Di,4")
    moved = NUMBERED.replace("03-15", "03-16") + "\n3,2026-03-16,Ann,5,Di,4"
    assert run_import(moved, "--changed", "correct")["added"] == 0


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (WINS, "date,winner,loser\n2026-03-14,Ann,Cy\n2026-03-14,Robret,Ann"),
        (SCORES, "date,Ann,Robret,Cy\n2026-03-14,33,25,\n2026-03-14,30,,22"),
        (SCORES, SCORES + "2026-03-14,Ann,30,Robret,21\n2026-03-14,Ann,30,Di,20"),
    ],
)
def test_more_games_of_the_same_evening_are_new(run_import, first, later):
    run_import(first)
    assert run_import(later)["added"] == 2


def test_a_game_that_was_played_here_is_not_corrected_by_a_file(run_import, club, ann, bo):
    club.memberships.create(player=bo)
    played = record(ann, bo, club=club)
    played.placings.update(score=20)
    before = stored()
    report = run_import(f"date,Ann,Bo\n{played.played_at.date()},20,19", "--changed", "correct")
    assert (report["added"], report["corrected"], stored()) == (0, 0, before)


@pytest.mark.parametrize(
    ("sheet", "game"),
    [
        (SCORES, "pollinators"),
        (WINS, "pollinators"),
        (NUMBERED, "pollinators"),
        (sample("ok-bgg-plays.xml"), "rosalie"),
    ],
    ids=["scores", "wins", "numbered", "bgg"],
)
def test_an_export_adds_nothing_once_a_player_is_gone(
    client, run_import, club, ann, bo, sheet, game
):
    club.memberships.create(player=bo, is_organiser=True)
    run_import(sheet, *(["--same", "Robret=bo"] if game == "pollinators" else []), game=game)
    earlier = client.get("/clubs/roses/results.csv").content
    delete_account(ann.user)
    club.memberships.filter(player=bo).delete()
    for file in (client.get("/clubs/roses/results.csv").content, earlier, sheet):
        report = run_import(file, game=game)
        assert (report["added"], report["guests"]) == (0, [])
        assert "--changed" not in str(report["notes"])


def test_taking_back_keeps_what_a_later_import_also_held(run_import):
    first = run_import(SCORES)
    later = run_import(SCORES.replace("2026-03-14,Cy,25,Di,15", "2026-03-21,Ann,9,Ed,8"))
    undo(first)
    assert stored() == ["Ann 1 30, Robret 2 20", "Ann 1 9, Ed 2 8"]
    assert sorted(each.name for each in Player.objects.all()) == ["Ann", "Ed", "Robret"]
    undo(later)
    assert Record.objects.count() == Player.objects.count() == 0


def test_taking_back_the_later_import_keeps_the_earlier_ones_games(run_import):
    first = run_import(SCORES)
    undo(run_import(SCORES + "2026-03-21,Ann,9,Ed,8"))
    assert len(stored()) == 2
    undo(first)
    assert stored() == []
