import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.imports.models import Import
from portal.imports.services import leases, storing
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


THREE = MARCH + "2026-03-15,31,20\n2026-03-16,32,20"


@pytest.fixture
def cut_off(run_import, monkeypatch):
    """An import of three games that failed after the first."""
    keep, calls = storing.create_records, iter([False, True])
    monkeypatch.setattr(leases, "CHUNK", 1)
    monkeypatch.setattr(storing, "create_records", lambda d: 1 / 0 if next(calls, 0) else keep(d))
    with pytest.raises(ZeroDivisionError):
        run_import(THREE)
    assert Record.objects.count() == 1
    return Import.objects.get()


@pytest.mark.parametrize("by_sweep", [True, False])
def test_an_import_that_was_cut_off_is_finished(cut_off, run_import, work, by_sweep):
    work() if by_sweep else run_import(THREE)
    batch = Import.objects.get()
    assert (batch.status, batch.games_added, batch.guests_added) == ("done", 3, 2)
    assert (Record.objects.count(), Player.objects.count()) == (3, 2)


def test_an_import_that_was_cut_off_can_be_taken_back(cut_off, work):
    call_command("undo_import", cut_off.public_id, stdout=io.StringIO())
    work()
    assert Record.objects.count() == Player.objects.count() == 0


def test_a_process_that_was_taken_over_writes_no_more(cut_off):
    slow = leases.Lease.take(cut_off.pk)
    assert leases.Lease.take(cut_off.pk) is None
    other = cut_off.club.imports.create(status="importing", filename="other")
    assert leases.Lease.take(other.pk) is None
    assert leases.Lease.take(other.pk, timedelta(0))
    with pytest.raises(leases.LeaseLost), slow.step():
        pass


def test_a_doubt_names_the_option_that_settles_it(run_import):
    with pytest.raises(CommandError, match=r"“Vorn” is the winner's lead.* --column 4=ignore"):
        run_import("date,Ann,Bo,Vorn\n2026-03-14,212,190,22")
    listed = 'date,winner,loser\n2026-03-14,Ann,"Bo, Cy"'
    with pytest.raises(CommandError, match="--answer lists=split"):
        run_import(listed)
    assert run_import(listed, "--answer", "lists=split")["guests"] == ["Ann", "Bo", "Cy"]


def test_a_refused_correction_makes_no_club(run_import):
    with pytest.raises(CommandError, match="neither a member"):
        run_import(MARCH, "--same", "Ann=Di")
    assert not Club.objects.exists()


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
