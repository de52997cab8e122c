import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from portal import environment
from tests.faults.outside import Mail, Outside
from tests.site import Site


def database(path, *migrations):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("CREATE TABLE django_migrations (app, name)")
        file.executemany("INSERT INTO django_migrations VALUES ('matches', ?)", zip(migrations))


@pytest.mark.parametrize(
    ("write", "said"),
    [
        (lambda path: None, "no file"),
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_text("name,score\n" * 100), "not a backup"),
        (database, "not a backup"),
        (lambda path: database(path, "0001_initial", "0999_later"), "newer version"),
    ],
)
def test_restore_refuses_a_bad_file_before_it_touches_the_database(tmp_path, write, said):
    write(path := tmp_path / "backup")
    with pytest.raises(CommandError, match=said):
        call_command("restore", str(path), "--replace")


def test_a_test_email_goes_by_the_url_or_says_why_not(settings, monkeypatch):
    with pytest.raises(CommandError, match="set EMAIL_URL"):
        call_command("sendtestemail", "ann@example.org")
    with Outside(Mail) as server:
        monkeypatch.setenv("EMAIL_URL", f"smtp://{server.address}")
        for name, value in (environment.email() | {"HAS_MAIL_SERVER": True}).items():
            setattr(settings, name, value)
        call_command("sendtestemail", "ann@example.org")
    assert b"To: ann@example.org" in server.received[0]
    with pytest.raises(CommandError, match="not sent"):
        call_command("sendtestemail", "ann@example.org")


def test_a_command_prints_any_name_under_an_ascii_locale(tmp_path, migrated_sqlite):
    site = Site(tmp_path, LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    site.with_database(migrated_sqlite.read_bytes())
    (tmp_path / "games.csv").write_text("Game,Player,Score\n1,Zoë,30\n1,さくら,20\n", "utf-8")
    command = "import_results games.csv --game rosalie --club roses --date 2020-01-01 --dry-run"
    assert "さくら" in site.command(*command.split())
