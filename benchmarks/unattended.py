"""Bots play two seasons of a 45-entrant league, a ladder and each kind of tournament, untouched.

python -m benchmarks.unattended

It starts a PostgreSQL, a Redis and the processes of deploy/compose.yaml on loopback.
"""

import signal
import tempfile
import time
from pathlib import Path

from tests.deployment import Deployment
from tests.portal.competitions.unattended import Size, Unattended

FULL = Size(
    entrants=45,
    leavers=5,
    joiners=8,
    league={"seats": 4},
    tournaments=[
        (14, {"kind": "swiss", "round_count": 3, "final_table": True}),
        (9, {"kind": "round_robin", "seats": 3}),
        (13, {"kind": "knockout", "advance": 2}),
    ],
    ladder=8,
    season_break=120,
)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers stop too.
    began = time.monotonic()

    def say(line: str) -> None:
        print(f"{time.monotonic() - began:5.0f} s  {line}", flush=True)

    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as site:
        Unattended(site, FULL, say).run()


if __name__ == "__main__":
    main()
