"""A real server, in embedded mode, with data of its own."""

import os
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

MANAGE = Path(__file__).parents[2] / "manage.py"
OUTSIDE_SETTINGS = ("ROSARIUM_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
START_SECONDS = 120


class Site:
    def __init__(self, folder):
        self.log = folder / "server.log"
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(OUTSIDE_SETTINGS)
        } | {"ROSARIUM_DATA": str(folder / "data")}
        self.names = Counter()

    def __enter__(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, MANAGE, "serve", "--port", "0"],
                env=self.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + START_SECONDS
        while not (address := re.search(r"http://127\.0\.0\.1:\d+", self.output())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"The server did not start:\n{self.output()}")
            time.sleep(0.1)
        self.url = address[0]
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def output(self):
        return self.log.read_text()

    def command(self, *arguments):
        """Run a `rosarium` command on this site's data, and give what it prints."""
        return subprocess.check_output(
            [sys.executable, MANAGE, *arguments], env=self.environment, text=True
        )

    def unused_name(self, name):
        self.names[name] += 1
        return name if self.names[name] == 1 else f"{name}{self.names[name]}"
