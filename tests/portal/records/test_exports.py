import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from portal.matches.services.leaving import resign
from portal.records.models import Record
from tests.portal.playing import play_out, record, start


def test_an_exported_record_is_verified_and_any_change_to_it_is_found(api, ann, work, tmp_path):
    match = start(ann, "bot:easy", "bot:random", arranged=True)
    resign(match.pk, ann)
    url = f"/api/v1/records/{play_out(match, work).public_id}/export/"
    exported = api().get(url).json()
    seats, moves, edition = exported["seats"], exported["moves"], exported["edition"]

    def verify(encoding="utf-8", **changes):
        path, out = tmp_path / "record.json", io.StringIO()
        path.write_text(json.dumps(exported | changes), encoding)
        call_command("verify", str(path), "--json", stdout=out)
        return json.loads(out.getvalue())

    assert verify() == verify("utf-16") == {"verified": True, "moves": len(moves), "faults": []}
    assert verify(rules_version=1)["verified"]
    for changes, fault in [
        ({"seed_hash": "0" * 64}, "seed: it does not match"),
        ({"moves": moves[:-1]}, "not over"),
        ({"moves": [[0, "cheat"], *moves]}, "moves.0: seat 0 cannot play 'cheat'"),
        ({"seats": [seats[0] | {"score": 999}, *seats[1:]]}, "seats.0.score: the file has 999"),
        ({"seats": [seats[0] | {"place": 1}, *seats[1:]]}, "seats.0.place"),
        ({"seats": seats * 3}, "set-up"),
        ({"edition": edition | {"id": "first-0"}}, "edition: its values"),
        ({"edition": edition | {"text": ""}}, "edition.name"),
        ({"rules_version": 0}, "version 0 of the rules"),
        ({"version": 2}, "newer version"),
        ({"seats": None}, "damaged"),
        ({"game": "chess"}, "no game called"),
    ]:
        with pytest.raises(CommandError, match=fault):
            verify(**changes)

    Record.objects.update(hidden_until=timezone.now() + timedelta(days=1))
    assert api().get(url).status_code == 404
    secret = api(ann).get(url).json()
    assert (secret["seed"], secret["moves"]) == (None, None)


def test_a_game_from_the_table_exports_but_cannot_be_replayed(api, ann, bo, tmp_path):
    played = record(ann, bo, source=Record.Source.TABLE, edition=None)
    path = tmp_path / "record.json"
    path.write_bytes(api().get(f"/api/v1/records/{played.public_id}/export/").content)
    with pytest.raises(CommandError, match="cannot be replayed"):
        call_command("verify", str(path))
