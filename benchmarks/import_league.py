"""Import a real league's file twice, and measure how well its ratings predicted each game.

python -m benchmarks.import_league FILE [--game rosalie] [--player NAME]

The file needs no scores. It goes into a throwaway site.
"""

import argparse
import json
import math
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean
from typing import Any

MANAGE = Path(__file__).parents[1] / "manage.py"
PAIRS = """
    select own.before, rival.before, mine.place, theirs.place
    from ratings_ratingchange own
    join ratings_ratingchange rival on rival.record_id = own.record_id and rival.seat > own.seat
    join records_placing mine on mine.record_id = own.record_id and mine.seat = own.seat
    join records_placing theirs on theirs.record_id = own.record_id and theirs.seat = rival.seat
"""


def rosarium(site: str, *arguments: str) -> tuple[Any, float, float]:
    """Run a command on the embedded site in this folder: its report, seconds and CPU seconds."""
    settings = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    began, cpu = time.perf_counter(), sum(os.times()[2:4])
    output = subprocess.check_output(
        [sys.executable, MANAGE, *arguments, "--json"], env=settings | {"ROSARIUM_DATA": site}
    )
    return json.loads(output), time.perf_counter() - began, sum(os.times()[2:4]) - cpu


def log_loss(own: float, rival: float, place: int, rivals_place: int) -> float:
    expected = 1 / (1 + 10 ** ((rival - own) / 400))
    outcome = 0.5 if place == rivals_place else float(place < rivals_place)
    return -outcome * math.log(expected) - (1 - outcome) * math.log(1 - expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--game", default="rosalie")
    parser.add_argument("--player", help="print this player's rating")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as site:
        for attempt in ("First import, with setting up the site", "Second import"):
            report, seconds, cpu = rosarium(
                site, "import_results", asked.file, "--game", asked.game, "--club", "league"
            )
            added = f"{report['added']:,} games and {len(report['guests'])} players"
            print(f"{attempt}: {added} in {seconds:.1f} s ({cpu:.1f} s of CPU)")
        ratings, seconds, cpu = rosarium(site, "ratings", asked.game, "--club", "league")
        print(f"Rating them: {seconds:.1f} s ({cpu:.1f} s of CPU)")
        for row in ratings:
            if row["player"] == asked.player:
                print(f"{row['player']}: {row['rating']:.2f} after {row['games']} games")
        with closing(sqlite3.connect(next(Path(site).glob("*.sqlite3")))) as database:
            losses = [log_loss(*pair) for pair in database.execute(PAIRS)]
        print(f"Log-loss over {len(losses):,} pairs: {mean(losses):.4f}")


if __name__ == "__main__":
    main()
