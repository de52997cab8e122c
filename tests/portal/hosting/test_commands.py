import socketserver
import sqlite3
import threading
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from portal import environment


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


class MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.letter = b"".join(iter(self.rfile.readline, b".\r\n"))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


def test_a_test_email_goes_by_the_url_or_says_why_not(settings, monkeypatch):
    with pytest.raises(CommandError, match="set EMAIL_URL"):
        call_command("sendtestemail", "ann@example.org")
    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setenv("EMAIL_URL", f"smtp://127.0.0.1:{server.server_address[1]}")
        for name, value in (environment.email() | {"HAS_MAIL_SERVER": True}).items():
            setattr(settings, name, value)
        call_command("sendtestemail", "ann@example.org")
    assert b"To: ann@example.org" in server.letter
    with pytest.raises(CommandError, match="not sent"):
        call_command("sendtestemail", "ann@example.org")
