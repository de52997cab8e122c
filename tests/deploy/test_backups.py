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
    """An embedded site with games, competitions, a club night, an import and moderation."""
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

        with server.connect():  # As a web server on another machine would be.
            assert "is running" in refusal(moved, "restore", backup, "--replace")

        restored = Site(tmp_path, DATABASE_URL=server.new_database("restored"))
        piped = subprocess.check_output([*moved.program, "backup", "-"], env=moved.environment)
        command = [*restored.program, "restore", "--replace", "-"]
        subprocess.run(command, env=restored.environment, input=piped, check=True)
        assert rows(restored) == rows(moved)


def test_a_running_site_is_not_replaced(backup, tmp_path):
    with Site(tmp_path) as site:
        assert "Stop it first" in refusal(site, "restore", backup, "--replace")
    assert site.sql("SELECT 1 FROM matches_match") == []


def test_a_full_disk_gets_one_line_and_changes_nothing(old_site, backup, tmp_path):
    """A limit on the size of files stands in for the disk."""
    cramped = Site(old_site.folder)
    cramped.program = ["sh", "-c", 'ulimit -f 200 && exec "$@"', "sh", *old_site.program]
    assert "needs room" in refusal(cramped, "backup", tmp_path / "backup")
    assert "needs room" in refusal(cramped, "restore", backup, "--replace")
    cramped.program = ["sh", "-c", 'exec "$@" > /dev/full', "sh", *old_site.program]
    assert "No space left" in refusal(cramped, "backup", "-")
    assert not [*tmp_path.iterdir(), *(old_site.folder / "data").glob("tmp*")]
    assert rows(old_site) == old_site.rows


def test_the_key_that_signs_push_messages_is_restored(tmp_path, tmp_path_factory, migrated_sqlite):
    script = "from portal.notifications.webpush import public_key; print(public_key())"
    show_key = ("shell", "--no-imports", "--command", script)
    old = Site(tmp_path_factory.mktemp("signing")).with_database(migrated_sqlite.read_bytes())
    key = old.command(*show_key)
    old.command("backup", path := old.folder / "backup.sqlite3")
    new = Site(tmp_path).with_database(migrated_sqlite.read_bytes())
    new.command("restore", path)
    assert new.command(*show_key) == key
