"""Show that long actions take linear time, and do not hold up a move at another table.

python -m benchmarks.long_actions [--only roster league ...]

Each action runs at a usual size and at ten times it, on a throwaway site with SQLite, whose one
write lock makes it the harder case. Meanwhile a thread, as in the embedded server, makes a move
at another table every 50 ms.
"""

import argparse
import io
import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from unittest import mock

import django
from django.db import connection, connections

BETWEEN_MOVES = 0.05


@dataclass(frozen=True, slots=True)
class Case:
    """`prepare` sets up for a size, and returns the action, which may return a remark."""

    name: str
    unit: str
    usual: int
    prepare: Callable[[int], Callable[[], object]]


@contextmanager
def moves_meanwhile(waits: list[float]) -> Iterator[None]:
    """Notes how long each move takes."""
    from portal.accounts.models import User
    from portal.matches.services.moves import make_move
    from tests.portal.playing import reread, start

    players = [User.objects.get_or_create(username=name)[0].player for name in ("ann", "bo")]
    done = threading.Event()

    def play(table: Any) -> None:
        while not done.wait(BETWEEN_MOVES):
            began = time.perf_counter()
            if table.is_playing:
                seat = table.to_act()[0]
                move = table.state.legal_moves(seat.number)[0]
                table = make_move(table.match.pk, seat.player, move.id, seat.step)
            else:
                table = reread(start(*players))
            waits.append(time.perf_counter() - began)
        connection.close()

    thread = threading.Thread(target=play, args=[reread(start(*players))])
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def timed_transactions(lengths: list[float]) -> Iterator[None]:
    """Notes the processor time of each of this thread's transactions."""
    database, began = connections["default"], [0.0]
    commit = database.commit

    def note_begin(execute: Callable[..., object], sql: str, *rest: object) -> object:
        if sql.startswith("BEGIN"):
            began[0] = time.thread_time()
        return execute(sql, *rest)

    def note_commit() -> None:
        commit()
        lengths.append(time.thread_time() - began[0])

    with database.execute_wrapper(note_begin), mock.patch.object(database, "commit", note_commit):
        yield


def new_competition(kind: str, members: int = 0, **settings: Any) -> Any:
    """In a club of its own, with so many accounts entered."""
    from portal.accounts.models import User
    from portal.clubs.services.founding import found_club
    from portal.competitions.services.roster import enter_roster
    from portal.competitions.services.setup import create_competition

    club = found_club(organiser(), name="Club")
    competition = create_competition(
        club, organiser(), kind=kind, name="Cup", game="rosalie", **settings
    )
    names = [f"member{number}" for number in range(members)]
    for name in names:
        club.memberships.create(player=User.objects.get_or_create(username=name)[0].player)
    if names:
        enter_roster(competition, organiser(), roster="\n".join(names))
    return competition


def organiser() -> Any:
    from portal.accounts.models import User

    return User.objects.get_or_create(username="olive")[0].player


def until_done(action: Callable[..., object], competition: Any) -> str:
    """The organiser's request, and then all that it leaves to the workers."""
    from django.utils import timezone

    from portal.competitions.services.lifecycle import advance
    from portal.core.batches import let_others_write

    action(competition, organiser())
    while competition.due_at and competition.due_at <= timezone.now():
        let_others_write()
        advance(competition)
    return f"{competition.fixtures.count():,} games"


def roster(size: int) -> Callable[[], object]:
    from portal.competitions.services.roster import enter_roster

    cup = new_competition("swiss", over_the_table=True)
    names = "\n".join(f"Guest number {number}" for number in range(size))
    return lambda: enter_roster(cup, organiser(), roster=names)


@cache
def league_of(size: int) -> Any:
    """One league of each size is started, looked at and cancelled."""
    return new_competition("league", size, seats=2)


def start_of(competition: Any) -> Callable[[], object]:
    from portal.competitions.services.setup import start_now

    return lambda: until_done(start_now, competition)


def running_league(size: int) -> Any:
    league = league_of(size)
    if league.is_open:
        start_of(league)()
    return league


def games_page(size: int) -> Callable[[], object]:
    from django.test import Client

    client, path = Client(headers={"host": "localhost"}), running_league(size).get_absolute_url()
    client.get(f"{path}games/")  # Loads the templates.
    return lambda: f"{len(client.get(f'{path}games/').content) / 1000:.0f} kB"


def cancellation(size: int) -> Callable[[], object]:
    from portal.competitions.services.cancelling import cancel

    league = running_league(size)
    return lambda: until_done(cancel, league)


def import_of(size: int) -> Callable[[], object]:
    from django.conf import settings
    from django.core.management import call_command

    from benchmarks.import_scale import SEATS, write

    write(path := Path(settings.DATA_FOLDER, "results.csv"), size * SEATS, as_workbook=False)
    return lambda: call_command(
        "import_results", path, game="rosalie", club=f"imported-{size}", stdout=io.StringIO()
    )


def cases() -> list[Case]:
    return [
        Case("roster", "names", 50, roster),
        Case("league", "entrants", 50, lambda size: start_of(league_of(size))),
        Case("page", "entrants", 50, games_page),
        Case("cancel", "entrants", 50, cancellation),
        Case(
            "swiss", "entrants", 50, lambda size: start_of(new_competition("swiss", size, seats=2))
        ),
        Case("import", "games", 1000, import_of),
    ]


def measure(case: Case, size: int) -> float:
    """Prints a line, and returns the action's processor time."""
    action = case.prepare(size)
    waits: list[float] = []
    transactions: list[float] = []
    with moves_meanwhile(waits), timed_transactions(transactions):
        wall, processor = time.perf_counter(), time.thread_time()
        remark = action()
        wall, processor = time.perf_counter() - wall, time.thread_time() - processor
        time.sleep(2 * BETWEEN_MOVES)
    print(
        f"{case.name}, {size:,} {case.unit}{f' ({remark})' if remark else ''}:"
        f" {wall:.2f} s, {processor:.2f} s of processor time;"
        f" longest transaction {max(transactions, default=0):.2f} s of processor time;"
        f" longest of {len(waits)} moves {max(waits):.2f} s",
        flush=True,
    )
    return processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", metavar="ACTION")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(ROSARIUM_DATA=folder, DJANGO_SETTINGS_MODULE="portal.settings")
        django.setup()
        from portal.core.connections import prepare_database

        prepare_database()
        for case in cases():
            if not asked.only or case.name in asked.only:
                usual, large = measure(case, case.usual), measure(case, 10 * case.usual)
                print(f"  ten times the size takes {large / usual:.1f} times the processor time")


if __name__ == "__main__":
    main()
