"""How long a person waits for an easy bot, on an idle site and beside tables of bots alone.

python -m benchmarks.bot_replies [--tables 200] [--replies 15] [--mode embedded|services]

In services mode it starts a PostgreSQL, a Redis and the processes of deploy/compose.yaml on
loopback. It fails if a reply takes longer than the aim.
"""

import argparse
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx

from tests.deployment import Deployment
from tests.site import Site, eventually

AIM = 2.0
MODES = {"embedded": Site, "services": Deployment}

# A command meets no limits. Half of the tables think hard, and half move as fast as they can.
OPEN_TABLES = """
from django.db import transaction
from games import get_game
from portal.accounts.models import Player
from portal.matches.services.seating import Terms, open_table
maker = Player.objects.account_named("heavy")
with transaction.atomic():
    for number in range({count}):
        bot = Player.objects.bot("easy" if number % 2 else "hard")
        open_table(maker, [bot] * 4, Terms(get_game("rosalie")))
"""


def time_reply(client: httpx.Client) -> float:
    """From sending the move that ends a person's turn until the turn is theirs again."""
    terms = {"game": "pollinators", "options": {"first_seat_starts": True}}
    opened = client.post("matches/", json={**terms, "seats": ["ann", "bot:easy"]})
    table = f"matches/{opened.raise_for_status().json()['id']}/"
    began = time.monotonic()
    client.post(f"{table}moves/", json={"move": "end", "step": 0}).raise_for_status()
    eventually(lambda: client.get(table).json()["to_act"] == [0])
    return time.monotonic() - began


def time_replies(client: httpx.Client, count: int) -> list[float]:
    waits = []
    for _ in range(count):
        waits.append(time_reply(client))
        time.sleep(0.4)
    return waits


def measure(mode: str, tables: int, replies: int) -> float:
    """Prints the figures, and gives the longest wait beside the tables."""
    with tempfile.TemporaryDirectory() as folder, MODES[mode](Path(folder)) as site:
        site.tokens("heavy")
        with site.client("ann") as client:
            time_reply(client)  # Loads the bots.
            idle = time_replies(client, replies)
            site.command("shell", "--no-imports", "--command", OPEN_TABLES.format(count=tables))
            moves = "SELECT count(*) FROM matches_step JOIN matches_match m ON m.id = match_id "
            moves += "WHERE m.game = 'rosalie' AND seat IS NOT NULL"
            eventually(lambda: site.sql(moves) != [(0,)])
            busy = time_replies(client, replies)
            [(made,)] = site.sql(moves)
    for name, waits in (("idle", idle), (f"{tables} tables", busy)):
        median = statistics.median(waits)
        print(f"{mode:9} {name:11} median {median:.2f} s, longest {max(waits):.2f} s")
    ratio = statistics.median(busy) / statistics.median(idle)
    print(f"{mode:9} ratio of medians {ratio:.1f}; the tables made {made} moves meanwhile")
    return max(busy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--replies", type=int, default=15)
    parser.add_argument("--mode", choices=MODES)
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers stop too.
    modes = [options.mode] if options.mode else MODES
    if max(measure(mode, options.tables, options.replies) for mode in modes) > AIM:
        sys.exit(f"A reply took longer than {AIM} s.")


if __name__ == "__main__":
    main()
