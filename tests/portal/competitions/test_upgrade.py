"""What release 0.1.0 stored about a competition, after the migrations."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from portal.competitions.models import Competition
from portal.hosting.services.backups import restore
from portal.records.editions import load_edition
from tests.portal import promises
from tests.portal.competitions.playing import log, player

OLD_ROWS = """
    update competitions_competition set status = 'finished';
    insert into competitions_logline (competition_id, at, reason, template, player_id, other_id)
        select 1, '2026-12-01', '', 'Put {player} in the seat of {other}.', a.id, b.id
        from accounts_player a, accounts_player b where a.name = 'ann' and b.name = 'bo';
    insert into competitions_logline (competition_id, at, reason, template, fixture_id)
        values (1, '2026-12-01', '', 'Adjudicated: 1st {1} (40), {0} forfeits.', 1);
"""


def test_old_log_lines_keep_their_words_and_follow_their_players(transactional_db, tmp_path):
    stored, release = tmp_path / "site.sqlite3", Path(promises.__file__).parent / "0.1.0"
    stored.write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(stored)) as database:
        database.executescript(OLD_ROWS)
    load_edition.cache_clear()
    restore(stored, replace=False)

    league, ann = Competition.objects.get(), player("ann").user
    ann.username = "anna"
    ann.save()
    first, second = league.fixtures.get(pk=1).sides.all()
    assert log(league) == [
        "Set it up.",
        "Started it.",
        "Put anna in the seat of bo.",
        f"Adjudicated: 1st {second} (40), {first} forfeits.",
    ]
    assert league.legacy_standings
