from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from portal.imports.models import Import
from portal.imports.services import leases, lifecycle, storing
from portal.records.models import Record
from tests.portal.imports.samples import sample

URL = "/clubs/roses/import/"
RESULTS = b"date,Ann,Robert,Robret\n2026-03-14,30,20,\n2026-03-15,30,21,\n2026-03-16,30,,22"


@pytest.fixture
def upload(client, club, ann):
    client.force_login(ann.user)

    def send(content, holds="pollinators", name="night.csv"):
        file = SimpleUploadedFile(name, content)
        return client.post(URL, {"holds": holds, "file": file}, follow=True)

    return send


def submit(client, page, **changes):
    """Send the preview's form as it is shown, but for these changes."""
    batch, form = page.context["batch"], page.context["form"]
    shown = {field.name: field.value() for field in form if field.value()}
    data = {"shown": batch.version} | shown | changes
    return client.post(batch.get_absolute_url(), data, follow=True)


def test_preview_correct_confirm_and_take_back(client, upload):
    page = upload(RESULTS)
    assert "1 name looks misspelt" in page.text
    assert (page.context["preview"].new_games, page.context["preview"].new_guests) == (3, 2)
    # A correction is shown before anything is imported, whichever button was pressed.
    page = submit(client, page, slip_0="on", confirm="")
    assert (page.context["preview"].new_guests, Record.objects.count()) == (1, 0)
    page = submit(client, page, confirm="")
    assert (Record.objects.count(), bytes(Import.objects.get().content)) == (3, b"")
    assert "nothing new" in upload(RESULTS).text
    client.post(f"{page.context['batch'].get_absolute_url()}take-back/")
    assert not Record.objects.exists()
    assert "Taken back" in client.get(URL).text


def test_the_order_of_dates_is_asked_for(client, upload):
    page = submit(client, upload(sample("ask-date-order.csv")), confirm="")
    assert "4 March 2026" in page.text
    assert not Record.objects.exists()
    page = submit(client, submit(client, page, date_order="dmy"), confirm="")
    assert str(Record.objects.earliest("played_at").played_at.date()) == "2026-04-03"


def test_columns_can_be_corrected(client, upload):
    page = upload(b"Wann,Wer,Rosen\n2026-03-14,<b>Cy,20\n2026-03-14,Bo,10")
    assert "No column holds the players" in page.text
    page = submit(client, page, column_1="date", column_2="player", column_3="score")
    assert "Import 1 game" in page.text
    assert "<b>" not in page.text


def test_a_doubtful_column_is_asked_about(client, upload):
    page = upload(b"date,Ann,Bo,Vorn\n2026-03-14,212,190,22")
    assert "What does it hold?" in page.text
    page = submit(client, submit(client, page, ask_0="ignore"), confirm="")
    assert Record.objects.get().seat_count == 2


def test_games_with_faults_can_be_left_out(client, upload):
    page = upload(b"date,Ann,Bo\n2026-03-14,30,20\n2026-03-15,3o,20")
    submit(client, submit(client, page, skip_faulty="on"), confirm="")
    assert Record.objects.count() == 1


def test_accented_names_stand_beside_the_choice_of_encoding(client, upload):
    page = upload("date,winner,loser\n2026-03-14,Dvořák,Bo".encode("cp1250"))
    page = submit(client, page, encoding="cp1252")
    assert "Names now read: Dvoøák." in page.text
    assert "Central European: Dvořák" in page.text


def test_a_changed_game_is_offered_as_a_correction(client, upload):
    submit(client, upload(b"date,Ann,Bo\n2026-03-14,30,20"), confirm="")
    page = upload(b"date,Ann,Bo\n2026-03-14,30,40")
    assert "2026-03-14: 1. ann 30, 2. Bo 20" in page.text
    assert not page.context["preview"].can_import
    page = submit(client, submit(client, page, change_0="correct"), confirm="")
    assert "Corrected 1 game" in page.text
    assert [seat.place for seat in Record.objects.get().placings.all()] == [2, 1]


def test_a_file_that_is_too_large_gets_the_forms_limit(upload):
    assert "larger than 20 MB" in str(upload(b"x" * (20 * 2**20 + 1)).context["form"].errors)


def test_all_faults_can_be_downloaded(client, upload):
    page = upload(b"date,Ann,Bo\n" + b"2026-03-14,12.5,20\n" * 150)
    assert "first 100 of 150" in page.text
    notes = client.get(f"{page.context['batch'].get_absolute_url()}notes.csv")
    assert notes.text.count("not a whole number") == 150


def test_a_roster_adds_guests(client, upload, club):
    submit(client, upload(b"Name\nAnn\nBo", "roster"), confirm="")
    assert sorted(each.player.name for each in club.memberships.all()) == ["Bo", "ann"]


def test_only_the_preview_that_was_seen_can_be_confirmed(client, upload):
    stale = upload(RESULTS)
    submit(client, stale, column_3="ignore")
    assert submit(client, stale, confirm="").status_code == 409
    assert not Record.objects.exists()


def test_two_uploads_of_one_file_add_its_games_once(client, upload):
    for page in [upload(RESULTS), upload(RESULTS, name="copy.csv")]:
        submit(client, page, confirm="")
    assert Record.objects.count() == 3


def test_a_large_file_is_left_to_a_worker_who_shows_progress(client, upload, work, monkeypatch):
    monkeypatch.setattr(lifecycle, "LARGE_TEXT", 10)
    monkeypatch.setattr(leases, "CHUNK", 2)
    page = upload(RESULTS)
    url = page.context["batch"].get_absolute_url()
    assert "Being read" in page.text
    work()
    assert "Being imported" in submit(client, client.get(url), confirm="").text
    keep, seen = storing.create_records, []
    monkeypatch.setattr(
        storing, "create_records", lambda drafts: seen.append(client.get(url).text) or keep(drafts)
    )
    work()
    lifecycle.advance(Import.objects.get().pk)
    assert "2 of 3 games" in seen[-1]
    assert Record.objects.count() == 3
    assert client.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_the_sweep_finishes_what_a_dead_worker_began(upload, work):
    upload(RESULTS)
    Import.objects.update(status=Import.Status.IMPORTING, claimed_at=timezone.now())
    work()
    assert not Record.objects.exists()
    with time_machine.travel(timezone.now() + leases.LEASE_TIME + timedelta(seconds=1)):
        work()
    assert Record.objects.count() == 3


def test_a_file_is_discarded_when_replaced_unwanted_or_forgotten(client, upload, work):
    upload(b"Something else")
    upload(RESULTS)
    unwanted = upload(RESULTS, name="copy.csv").context["batch"]
    client.post(f"{unwanted.get_absolute_url()}discard/")
    assert Import.objects.count() == 1
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        work()
    assert not Import.objects.exists()


def test_only_organisers_can_import(client, upload, club, bo):
    url = upload(RESULTS).context["batch"].get_absolute_url()
    club.memberships.create(player=bo)
    other = type(club).objects.create(slug="other", name="Other")
    other.memberships.create(player=bo, is_organiser=True)
    client.force_login(bo.user)
    for path in (URL, url, f"{url}notes.csv"):
        assert client.get(path).status_code == 403
    for path in (URL, url, f"{url}discard/", f"{url}take-back/"):
        assert client.post(path).status_code == 403
    assert client.get(url.replace("roses", "other")).status_code == 404
