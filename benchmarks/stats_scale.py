"""Compare the statistics at two sizes of site, on PostgreSQL.

DATABASE_URL=postgresql://localhost/scratch python -m benchmarks.stats_scale [--sizes 10000 100000]

Each size has a schema of its own, which is dropped afterwards. Timings at the two sizes take
turns, so that whatever else the machine is doing falls on both alike.
"""

import argparse
import os
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median, quantiles

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone


def use(size: int) -> None:
    run(f"SET search_path TO stats_{size}")


def run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


def build(size: int) -> None:
    from benchmarks.stats_history import History

    run(f"DROP SCHEMA IF EXISTS stats_{size} CASCADE; CREATE SCHEMA stats_{size}")
    use(size)
    call_command("migrate", verbosity=0)
    History(size).fill()
    run("ANALYZE")


def time_rebuild(size: int) -> str:
    from portal.records.models import Record
    from portal.records.signals import rebuild_requested

    use(size)
    wall, processor = time.perf_counter(), time.process_time()
    rebuild_requested.send(Record)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"rebuild of {size}: {wall:.0f} s ({processor:.0f} s in Python), peak {peak:.0f} MB"


def pages() -> dict[str, str]:
    from games import all_games
    from portal.records.models import Record

    game, other = all_games()[:2]
    her, rival = (each.id for each in game.characters[:2])
    record = Record.objects.filter(game=game.name, seat_count=4, private=False, club=None).latest(
        "pk"
    )
    narrow = f"seats=3&period={timezone.now().year - 1}&band=1400-1549&bots=none"
    return {
        "ratings": "/ratings/",
        "ratings, sorted": "/ratings/?idle=true&sort=-ratings.games",
        "characters": "/characters/",
        "characters, with bots": "/characters/?bots=true&edition=all",
        "characters, filtered": f"/characters/?{narrow}",
        "characters of a club": "/characters/?club=club0",
        "species": f"/characters/?game={other.name}",
        "one character": f"/characters/{her}/",
        "player search": "/players/?q=player1",
        "typical player": "/players/player100/?game=" + game.name,
        "busiest player": "/players/player0/?game=" + game.name,
        "the easy bot": "/players/bot:easy/?game=" + game.name,
        "head to head": "/players/player0/versus/?rival=bot:easy",
        "all games": "/records/",
        "games by score": "/records/?sort=-games.score",
        "games, filtered": f"/records/?{narrow}&character={her}&versus={rival}",
        "a player's games": f"/records/?player=bot:easy&character={her}",
        "record": record.get_absolute_url(),
        "solo board": "/solo/",
        "solo, filtered": f"/solo/?character={her}&period={timezone.now().year - 1}",
        "last ten": "/solo/last-ten/",
        "API characters": f"/api/v1/characters/?game={game.name}",
        "API player": f"/api/v1/players/player0/?game={game.name}",
        "API solo": f"/api/v1/solo/?game={game.name}",
    }


def readers(size: int) -> dict[str, Callable[[], None]]:
    from portal.accounts.models import User

    use(size)
    client = Client(HTTP_HOST="localhost")
    client.force_login(User.objects.get(username="player0"))

    def read(address: str) -> None:
        if (status := client.get(address).status_code) != 200:
            sys.exit(f"{address} answered {status}.")

    return {name: partial(read, address) for name, address in pages().items()}


def process_newest_game() -> None:
    """Keep a four-seat game and do all that follows from it, then take it back."""
    from benchmarks.stats_history import latest_again
    from portal.ratings.services import refresh, stale_lists
    from portal.records.services import create_records
    from portal.stats.services.recount import count_some

    with transaction.atomic():
        create_records([latest_again()])
        for list_id in stale_lists():
            refresh(list_id)
        count_some()
        transaction.set_rollback(True)


def compare(name: str, actions: dict[int, Callable[[], None]], repeats: int) -> str:
    times: dict[int, list[float]] = {size: [] for size in actions}
    queries = []
    for size, action in actions.items():
        use(size)
        action()
        with CaptureQueriesContext(connection) as captured:
            action()
        queries.append(len(captured))
    for _ in range(repeats):
        for size, action in actions.items():
            use(size)
            began = time.perf_counter()
            action()
            times[size].append(1000 * (time.perf_counter() - began))
    small, large = times.values()
    p95 = quantiles(large, n=20, method="inclusive")[-1]
    counts = "/".join(map(str, queries))
    ratio = median(large) / median(small)
    return f"{name:24}{counts:>8}{median(small):8.0f}{median(large):8.0f}{ratio:8.2f}{p95:8.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("--keep", action="store_true", help="leave the schemas for --reuse")
    parser.add_argument("--reuse", action="store_true", help="skip filling and rebuilding")
    asked = parser.parse_args()
    if min(asked.sizes) < 6000:
        parser.error("A size is at least 6000, so that the site has its typical player.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    django.setup()
    if connection.vendor != "postgresql":
        sys.exit("Set DATABASE_URL to a PostgreSQL database that may be written to.")
    if not asked.reuse:
        for size in asked.sizes:
            build(size)
        for size in asked.sizes:
            print(time_rebuild(size), flush=True)
        run("VACUUM ANALYZE")
    print(f"{'ms':24}{'queries':>8}{'small':>8}{'large':>8}{'ratio':>8}{'p95':>8}")
    by_size = {size: readers(size) for size in asked.sizes}
    for name in pages():
        actions = {size: by_size[size][name] for size in asked.sizes}
        print(compare(name, actions, asked.repeats), flush=True)
    print(
        compare("the newest game", dict.fromkeys(asked.sizes, process_newest_game), asked.repeats)
    )
    print(f"load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    if not (asked.keep or asked.reuse):
        for size in asked.sizes:
            run(f"DROP SCHEMA stats_{size} CASCADE")


if __name__ == "__main__":
    main()
