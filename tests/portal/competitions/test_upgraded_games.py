"""The games that release 0.1.0 left in play go on after the migrations."""

import gzip
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import time_machine

from portal.competitions.models import Competition, Fixture
from portal.competitions.outcomes import from_json, stored
from portal.competitions.services.lifecycle import advance
from portal.hosting.services.backups import restore
from portal.matches.models import Uptime
from portal.records.editions import load_edition
from tests.portal import promises

OLD_ROWS = """
    update competitions_fixture set status = 'reported', revision = 2 where id = 1;
    update competitions_side set place = seat + 1, score = 9 - seat where fixture_id = 1;
"""


def test_an_old_backup_loses_no_game_to_its_age(transactional_db, tmp_path):
    backup, release = tmp_path / "site.sqlite3", Path(promises.__file__).parent / "0.1.0"
    backup.write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(backup)) as database:
        database.executescript(OLD_ROWS)
    load_edition.cache_clear()
    restore(backup, replace=False)
    league, age = Competition.objects.get(), timedelta(days=400)
    before = dict(league.fixtures.in_play().values_list("pk", "deadline"))

    with time_machine.travel(Uptime.objects.get().noted_at + age, tick=False):
        advance(league)

    after = dict(league.fixtures.in_play().values_list("pk", "deadline"))
    assert after == {pk: deadline + age for pk, deadline in before.items()}
    reported = Fixture.objects.get(pk=1, status="reported")
    assert from_json(reported.reports.get().result) == stored(reported)
