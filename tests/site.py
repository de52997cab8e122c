"""A real site on loopback, with data of its own, run as a user would run it."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import httpx
import psycopg

CHECKOUT = Path(__file__).parents[1]
OUTSIDE_SETTINGS = ("ROSARIUM_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
PATIENCE = 120


def eventually(look, seconds=PATIENCE, pause=0.05):
    """Ask until the answer is true, and give it."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(pause)
    return found


class Site:
    """Embedded, unless `settings` hold a REDIS_URL: then a worker process runs beside it."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.log = folder / "server.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(OUTSIDE_SETTINGS)}
        self.environment = inherited | {"ROSARIUM_DATA": str(folder / "data")} | settings
        installed = os.environ.get("ROSARIUM_TEST_COMMAND")
        self.program = [installed] if installed else [sys.executable, CHECKOUT / "manage.py"]
        self.port = 0
        self.process = self.worker = None
        self.names = Counter()

    def with_database(self, content):
        """Begin from the content of a stored SQLite file."""
        (self.folder / "data").mkdir()
        (self.folder / "data/rosarium.sqlite3").write_bytes(content)
        return self

    def __enter__(self):
        try:
            self.start()
            if "REDIS_URL" in self.environment:
                celery = [sys.executable, "-m", "celery", "-A", "portal.celery"]
                self.worker = self.spawn([*celery, "worker", "--beat", "-c", "2"], CHECKOUT)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        for process in filter(None, [self.process, self.worker]):
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def start(self):
        """Start the web server; after the first time, on the same port."""
        said_before = len(self.output())
        self.process = self.spawn([*self.program, "serve", "--port", str(self.port)], self.folder)

        def address():
            assert self.process.poll() is None, f"The server did not start:\n{self.output()}"
            return re.search(r"http://127\.0\.0\.1:(\d+)/", self.output()[said_before:])

        self.port = int(eventually(address)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def spawn(self, command, folder):
        with self.log.open("a") as log:
            return subprocess.Popen(
                command, env=self.environment, cwd=folder, stdout=log, stderr=subprocess.STDOUT
            )

    def output(self):
        return self.log.read_text() if self.log.exists() else ""

    def run(self, *arguments):
        """Run a `rosarium` command on this site's data."""
        return subprocess.run(
            [*self.program, *arguments],
            env=self.environment,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def command(self, *arguments):
        """What a command that must succeed prints."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def client(self, name):
        """Make an account, and give an API client that holds its token."""
        token = self.command("adduser", name, "--token").strip()
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=PATIENCE)

    def tokens(self, *names):
        """Make several accounts in one process, and give their API tokens by name."""
        script = (
            "from django.core.management import call_command\n"
            f"for name in {names}: call_command('adduser', name, token=True)"
        )
        printed = self.command("shell", "--no-imports", "--command", script)
        return dict(zip(names, printed.split(), strict=True))

    def sql(self, query):
        if address := self.environment.get("DATABASE_URL"):
            database = psycopg.connect(address)
        else:
            database = sqlite3.connect(self.folder / "data/rosarium.sqlite3", timeout=PATIENCE)
        with closing(database):
            return database.execute(query).fetchall()

    @property
    def urls(self):
        return [self.url]

    def unused_name(self, name):
        self.names[name] += 1
        return name if self.names[name] == 1 else f"{name}{self.names[name]}"
