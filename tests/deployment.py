"""The processes of deploy/compose.yaml, run by its own commands on loopback, without Docker."""

import os
import re
import secrets
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import yaml

from tests.services import PostgreSQL, Redis, free_port
from tests.site import CHECKOUT, Site, eventually

SERVICES = yaml.safe_load((CHECKOUT / "deploy/compose.yaml").read_text())["services"]
PROGRAMS = {
    "rosarium": [sys.executable, str(CHECKOUT / "manage.py")],
    "celery": [sys.executable, "-m", "celery"],
    "python": [sys.executable],
    "CMD": [],
    "CMD-SHELL": ["sh", "-c"],
}


def production_settings(url="https://localhost"):
    return {
        "ROSARIUM_PRODUCTION": SERVICES["web"]["environment"]["ROSARIUM_PRODUCTION"],
        "ROSARIUM_URL": url,
        "ROSARIUM_SECRET_KEY": secrets.token_hex(32),
        "ROSARIUM_METRICS_TOKEN": secrets.token_hex(32),
    }


class Process:
    """What would be one container: a command, its children, and a data folder of its own."""

    def __init__(self, site, service, name):
        self.site, self.service, self.name = site, service, name
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = site.environment | {
            "ROSARIUM_DATA": str(site.folder / name),
            "PGAPPNAME": name,
            "PYTHONWARNINGS": "ignore:You're running the worker with superuser",
            "PYTHONPATH": str(CHECKOUT),
        }
        self.running = None

    def start(self):
        with self.site.log.open("a") as log:
            self.running = subprocess.Popen(
                self.here(shlex.split(SERVICES[self.service]["command"])),
                env=self.environment,
                cwd=self.site.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
                process_group=0,  # In a session of its own, Linux would not heed `nice`.
            )

    def kill(self):
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.running.pid, signal.SIGKILL)
            self.running.wait()
            self.running = None

    def is_healthy(self):
        """By the health check in the Compose file."""
        check = self.here(SERVICES[self.service]["healthcheck"]["test"])
        return subprocess.run(check, env=self.environment, capture_output=True).returncode == 0

    def is_up(self):
        assert self.running.poll() is None, f"{self.name} stopped:\n{self.site.output()}"
        if self.service != "web":
            return self.is_healthy()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", verify=False).is_success

    def here(self, command):
        """A container's command, with the default settings and this machine's addresses."""
        words = []
        for word in command:
            word = re.sub(r"\$\{\w+:-(\w+)\}", r"\1", word).replace("$$", "$")
            word = word.replace("8000", str(self.port)).replace("0.0.0.0", "127.0.0.1")
            words += PROGRAMS.get(word, [word])
        return words


class Deployment(Site):
    """Two web processes, both kinds of worker, beat, PostgreSQL and Redis."""

    def __init__(self, folder, **settings):
        self.postgresql = PostgreSQL(*SERVICES["postgres"]["command"].split()[1:])
        self.redis = Redis()
        super().__init__(
            folder, DATABASE_URL=self.postgresql.url, REDIS_URL=self.redis.url, **settings
        )
        self.webs = [Process(self, "web", f"web{number}") for number in (1, 2)]
        self.workers = {name: Process(self, name, name) for name in ("bots", "results", "beat")}
        self.processes = [*self.webs, *self.workers.values()]
        self.port, self.url = self.webs[0].port, self.webs[0].url

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.postgresql)
            stack.enter_context(self.redis)
            for stage in (self.webs, self.workers.values()):
                for process in stage:
                    stack.callback(process.kill)
                    process.start()
                for process in stage:
                    eventually(process.is_up)
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self.stack.close()

    @property
    def urls(self):
        return [web.url for web in self.webs]
