"""A PostgreSQL and a Redis of a test's own, on loopback, which it may stop and start."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
import redis

from tests.site import eventually

DEBIANS_POSTGRESQL = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)


def program(name):
    """Where it is. Without it the test is skipped, unless ROSARIUM_REQUIRE_SERVICES is 1."""
    folders = [*map(str, DEBIANS_POSTGRESQL), os.environ["PATH"]]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    reason = f"This test needs {name} on PATH."
    if os.environ.get("ROSARIUM_REQUIRE_SERVICES") == "1":
        pytest.fail(reason, pytrace=False)
    return pytest.skip(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


@contextmanager
def paused(*process_ids):
    """They keep their connections open, and answer nothing."""

    def send(number):
        for each in process_ids:
            with suppress(ProcessLookupError):
                os.kill(each, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


class PostgreSQL:
    def __init__(self, *options):
        self.control = program("pg_ctl")
        self.port = free_port()
        self.url = f"postgresql://rosarium@127.0.0.1:{self.port}/postgres"
        self.options = " ".join([f"-p {self.port} -h 127.0.0.1 -k ''", *options])
        self.owner = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="rosarium-postgresql-"))
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self.run("initdb", "-o", "-U rosarium -A trust -E UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        self.run("start", "--log", self.folder / "log", "-o", self.options)

    def crash(self):
        """Every connection drops, and the next start recovers from the write-ahead log."""
        self.run("stop", "--mode", "immediate")

    @contextmanager
    def paused(self):
        """The parent first, so that it starts no more children."""
        parent = int((self.folder / "cluster/postmaster.pid").read_text().split()[0])
        with self.connect() as connection, paused(parent):
            children = [pid for (pid,) in connection.execute("SELECT pid FROM pg_stat_activity")]
            with paused(*children):
                yield

    def connect(self):
        return psycopg.connect(self.url, autocommit=True)

    def new_database(self, name):
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def run(self, *arguments):
        command = [self.control, "--silent", "--pgdata", self.folder / "cluster", *arguments]
        subprocess.run(command, user=self.owner, cwd=self.folder, check=True)


class Redis:
    def __init__(self):
        self.server = program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()

    def start(self):
        """It keeps nothing on disk, so it always starts empty."""
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self.server, *options], stdout=subprocess.DEVNULL)
        eventually(self.answers)

    def crash(self):
        self.process.kill()
        self.process.wait()

    def paused(self):
        return paused(self.process.pid)

    def answers(self):
        assert self.process.poll() is None, "Redis did not start."
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
