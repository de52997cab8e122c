"""Backups in each mode and the move between them, by the commands, compared row by row."""

import gzip
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.services import PostgreSQL
from tests.site import CHECKOUT, Site

pytestmark = pytest.mark.servers

EVERY_ROW = """
import json
from django.apps import apps
from django.core.serializers import serialize
rows = [row for each in apps.get_models() for row in serialize("python", each._base_manager.all())]
print(json.dumps(sorted(json.dumps(row, default=str, sort_keys=True) for row in rows)))
"""


def rows(site):
    return json.loads(site.command("shell", "--no-imports", "--command", EVERY_ROW))


@pytest.fixture(scope="module")
def old_site(tmp_path_factory):
    """An embedded site with games, ratings and a league."""
    site = Site(folder := tmp_path_factory.mktemp("old"))
    make = [sys.executable, "-m", "tests.portal.promises.make", folder / "data"]
    subprocess.run(make, cwd=CHECKOUT, env=site.environment, check=True)
    packed = (folder / "data/site.sqlite3.gz").read_bytes()
    (folder / "data/rosarium.sqlite3").write_bytes(gzip.decompress(packed))
    site.rows = rows(site)
    assert len(site.rows) > 1000
    return site


@pytest.fixture(scope="module")
def backup(old_site):
    """Made while another process is in the middle of writing."""
    with closing(sqlite3.connect(old_site.folder / "data/rosarium.sqlite3")) as writer:
        writer.execute("PRAGMA journal_mode=WAL")
        writer.execute("DELETE FROM matches_step")
        old_site.command("backup", path := old_site.folder / "backup.sqlite3")
    return path


def refusal(site, *arguments):
    done = site.run(*arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def test_an_embedded_site_is_restored_and_nothing_is_overwritten_unasked(
    old_site, backup, tmp_path
):
    assert backup.stat().st_mode & 0o077 == 0
    assert "exists" in refusal(old_site, "backup", backup)
    new = Site(tmp_path)
    new.command("adduser", "newcomer", "--token")
    assert "--replace" in refusal(new, "restore", backup)
    new.command("restore", backup, "--replace")
    assert rows(new) == old_site.rows


def test_a_site_moves_to_postgresql_and_is_backed_up_there(old_site, backup, tmp_path):
    with PostgreSQL() as server:
        moved = Site(tmp_path, DATABASE_URL=server.url)
        moved.command("restore", backup)
        assert rows(moved) == old_site.rows
        moved.command("adduser", "newcomer", "--token")  # New rows get ids that are free.

        restored = Site(tmp_path, DATABASE_URL=server.new_database("restored"))
        piped = subprocess.check_output([*moved.program, "backup", "-"], env=moved.environment)
        command = [*restored.program, "restore", "-"]
        subprocess.run(command, env=restored.environment, input=piped, check=True)
        assert rows(restored) == rows(moved)
