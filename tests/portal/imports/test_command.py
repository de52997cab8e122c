import io

import pytest
from django.core.management import CommandError, call_command

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.imports import storing
from portal.ratings.models import Rating
from portal.records.models import Record
from tests.portal.imports.samples import FILES, NIGHT, sample

MARCH = "date,Ann,Bo\n2026-03-14,30,20\n"
FEBRUARY = "date,Ann,Bo\n2026-02-01,20,30\n"


def ratings(slug="roses"):
    listed = Rating.objects.listed("pollinators", club=Club.objects.get(slug=slug))
    return {rating.player.name: rating.value for rating in listed}


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.glob("ok-*")))
def test_each_sample_is_stored_once(run_import, name):
    report = run_import(sample(name), game="rosalie")
    assert (report["added"], [game["date"] for game in report["games"]]) == (
        3,
        [d for d, _ in NIGHT],
    )
    for record, (day, seats) in zip(Record.objects.order_by("pk"), NIGHT, strict=True):
        cast = name != "ok-per-player.csv"
        stored = {p.player.name: (p.place, p.score, p.character) for p in record.placings.all()}
        assert stored == {n: (*seat[:2], seat[2] if cast else "") for n, seat in seats.items()}
        assert (str(record.played_at.date()), record.pool) == (day, "")
    assert run_import(sample(name), game="rosalie")["added"] == 0
    assert run_import(sample("ok-long.csv"), game="rosalie")["added"] == 0


def test_a_bad_file_changes_nothing(run_import):
    with pytest.raises(CommandError, match=r"(?s)Line 3: .*Line 4: .*Line 7: "):
        run_import(sample("bad-rows.csv"), game="rosalie")
    assert not Club.objects.exists()


def test_an_ambiguous_date_names_the_option(run_import):
    with pytest.raises(CommandError, match="--date-order dmy for 3 April 2026"):
        run_import(sample("ask-date-order.csv"))
    report = run_import(sample("ask-date-order.csv"), "--date-order", "mdy")
    assert report["games"][0]["date"] == "2026-03-04"


def test_a_dry_run_changes_nothing(run_import):
    assert run_import(MARCH, "--dry-run")["added"] == 1
    assert Club.objects.count() == Player.objects.count() == 0


def test_a_dry_run_shows_the_games_and_the_names(club):
    file, out = str(FILES / "ok-bgg-plays.xml"), io.StringIO()
    call_command("import_results", file, "--game=rosalie", "--club=roses", "--dry-run", stdout=out)
    assert out.getvalue().splitlines()[2:] == [
        "2026-04-02  1. Cy 175, 2. Zoë -4",
        "Members: ann",
        "New guests: Bo, Cy, Zoë",
        "Line 3: Skipped. It has no players.",
        "Line 13: Skipped. It is a play of another game, “Chess”.",
        "Would add 3 games and 3 new guests, read as BoardGameGeek plays.",
        "Skipped 2.",
    ]


def test_a_failure_half_way_leaves_nothing(run_import, monkeypatch):
    keep, calls = storing.keep_records, iter([False, True])
    monkeypatch.setattr(storing, "CHUNK", 1)
    monkeypatch.setattr(storing, "keep_records", lambda d: 1 / 0 if next(calls) else keep(d))
    with pytest.raises(ZeroDivisionError):
        run_import(MARCH + "2026-03-15,30,20")
    assert Record.objects.count() == Player.objects.count() == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv", "--game", "pollinators", "--club", "a"], "cannot be read"),
        (["missing.csv", "--game", "chess", "--club", "a"], "no game called"),
        (["missing.csv", "--game", "pollinators", "--club", "a b"], "slug"),
    ],
)
def test_bad_arguments_get_a_plain_message(db, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("import_results", *arguments)


def test_older_games_that_arrive_late_are_rated_in_their_order(run_import, work):
    run_import(MARCH)
    work()
    run_import(FEBRUARY)
    run_import(FEBRUARY + "2026-03-14,30,20", club="at-once")
    work()
    assert ratings() == ratings("at-once")
    assert ratings()["Ann"] > 1500


def test_a_late_game_of_the_same_day_takes_its_place_by_number(run_import, work):
    run_import("game,date,Ann,Bo\n10,2026-03-14,30,20")
    run_import("game,date,Ann,Bo\n9,2026-03-14,20,30")
    work()
    assert ratings()["Ann"] > 1500


def test_taking_back_restores_the_ratings_and_sends_its_guests_away(run_import, work):
    run_import(MARCH)
    work()
    before = ratings()
    report = run_import("date,Ann,Cy\n2026-02-01,20,30")
    work()
    assert ratings() != before
    call_command("undo_import", report["import"], stdout=io.StringIO())
    work()
    assert ratings() == before
    assert {player.name for player in Player.objects.all()} == {"Ann", "Bo"}


def test_a_guest_stays_until_the_last_import_that_needs_them_is_taken_back(run_import):
    roster, results = run_import("Ann\nBo", game=None), run_import(MARCH)
    assert (roster["added"], results["guests"]) == (2, [])
    for report, left in [(roster, 2), (results, 0)]:
        call_command("undo_import", report["import"], stdout=io.StringIO())
        assert Player.objects.count() == left
