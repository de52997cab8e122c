"""What a release stored must open, and play on, in every later one. `make.py` adds a release."""

import gzip
import json
from itertools import chain
from pathlib import Path

import pytest
import time_machine
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from engine import frames
from games import get_game
from portal.accounts.models import User
from portal.competitions.models import Competition
from portal.hosting.services.backups import restore
from portal.matches.models import Match
from portal.matches.services import moves
from portal.nights.models import Night
from portal.records.editions import load_edition
from portal.records.exports import read_record_file, verify
from portal.records.models import Record
from tests.portal.playing import play_out, reread, step
from tests.portal.promises.members import call
from tests.portal.promises.season import PASSWORD, THEN, ask

RELEASES = [path.parent for path in sorted(Path(__file__).parent.glob("*/site.sqlite3.gz"))]
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_exported_records_open_and_replay(release):
    files = [read_record_file(path.read_text()) for path in release.glob("record-*.json")]
    assert {"rosalie", "pollinators"} <= {file.game for file in files}
    for file in files:
        game = get_game(file.game)
        assert game.read_edition(file.edition.text).id == file.edition.id
        if file.rules_version == game.rules_version:
            assert verify(file) == [], "The rules have changed: raise the game's rules_version."


@time_machine.travel(THEN, tick=True)
def test_a_site_opens_and_plays_on(release, transactional_db, tmp_path, client, settings, work):
    stored = tmp_path / "site.sqlite3"
    stored.write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    load_edition.cache_clear()
    restore(stored, replace=False)

    answers = json.loads((release / "answers.json").read_text())
    own = release / "own-answers.json"  # The first release has none.
    own_answers = json.loads(own.read_text()) if own.exists() else {}
    ann = User.objects.get(username="ann").player
    for rebuilt in (False, True):
        for path, answer in answers.items():
            assert known_part(ask(path).json(), answer) == answer, (path, rebuilt)
        for path, answer in own_answers.items():
            assert known_part(call(ann, "get", path), answer) == answer, (path, rebuilt)
        call_command("rebuild", "--json")

    if (token := release / "token.txt").exists():
        bearer = {"Authorization": f"Bearer {token.read_text().strip()}"}
        assert client.get("/api/v1/me/", headers=bearer).json()["player"] == "ann"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert client.login(username="ann", password=PASSWORD)
    league = Competition.objects.get(name="Winter League")
    stored = [Competition.objects.all(), Night.objects.all(), Record.objects.visible_to(ann)]
    for thing in chain([league.club], Match.objects.under_way(), *stored):
        assert client.get(thing.get_absolute_url()).status_code == 200, thing

    running = list(Match.objects.under_way())
    assert {match.game for match in running} >= {"rosalie", "pollinators"}
    for match in running:
        take_a_move_back(match, work)
        assert play_out(match, work).placings.count() == match.seat_count
    league.refresh_from_db()
    assert league.status == Competition.Status.FINISHED
    for record in Record.objects.filter(source=Record.Source.ONLINE):
        if record.hidden_until and record.hidden_until > timezone.now():
            assert Client().get(record.get_absolute_url()).status_code != 200
            continue
        if record.retried:  # It is private and unrated.
            assert call(ann, "get", f"records/{record.public_id}/")["retry"]["score"] is not None
            continue
        seats = ask(f"records/{record.public_id}/").json()["seats"]
        assert len(seats) == 1 or seats[0]["rating_after"]
        check_frames(record)


def known_part(value, old):
    """Without the fields that have been added since."""
    if isinstance(value, dict) and isinstance(old, dict):
        return {key: known_part(each, old[key]) for key, each in value.items() if key in old}
    if isinstance(value, list) and isinstance(old, list) and len(value) == len(old):
        return list(map(known_part, value, old))
    return value


def take_a_move_back(match, work):
    """Play on until a move can be undone, and check that undoing it restores the position.

    A move made under an earlier version of the rules cannot be undone, so it takes a new one.
    """
    while (before := reread(match)).is_playing:
        waited = [seat.number for seat in before.seats if seat.waited]
        if not waited:
            work(sweep=False)
            continue
        position = before.state.dump()
        after = step(match, waited[0])
        seat = after.seats[waited[0]]
        if after.can_undo(seat) and after.state.dump() != position:
            moves.undo(match.pk, seat.player, seat.step)
            assert reread(match).state.dump() == position
            return
    pytest.fail(f"No move of {match} could be taken back.")


def check_frames(record):
    """The stored frames and the new ones join up, to the position in which the game ended."""
    view = None
    for frame in ask(f"records/{record.public_id}/frames/").json()["frames"]:
        view = frames.patch(view, frame["changes"])
    ended = reread(record.match).public_view
    assert known_part(view, ended) == known_part(ended, view)
