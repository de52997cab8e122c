"""Chooses the table whose bots move next.

The database is the queue: a table is in it while `Match.bots_called` is set. The choice is made
when a worker is free, so a person never waits behind a backlog. Tables with a person come first.
Within each kind, accounts take turns, and so do the tables of one account.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import BigIntegerField, Exists, OuterRef
from django.db.models.functions import Coalesce

from portal.accounts.models import Player
from portal.clubs.models import Membership
from portal.core.tasks.leases import Lease, background_slots
from portal.matches.models import Match, Seat

REMEMBER_SERVED = 3600


@dataclass(frozen=True, slots=True)
class WaitingTable:
    match_id: int
    has_person: bool
    account: int | None
    """The player whose turn in the queue it uses: its maker, or its club's first organiser."""

    @property
    def served_key(self) -> str:
        """The cache key of the time at which this account's tables of this kind last played."""
        return f"bots-served.{self.account}.{self.has_person}"

    @property
    def lease(self) -> Lease:
        return Lease(f"bots.{self.match_id}")


def waiting_tables() -> list[WaitingTable]:
    """The tables at which a bot is to move, in the order to serve them."""
    people = Seat.objects.filter(match=OuterRef("pk"), left_at=None)
    people = people.exclude(player__kind=Player.Kind.BOT)
    organisers = Membership.objects.filter(club=OuterRef("club"), is_organiser=True).order_by("pk")
    account = Coalesce("maker", organisers.values("player")[:1], output_field=BigIntegerField())
    due = Match.objects.filter(bots_called__isnull=False).order_by("bots_called")
    tables = [WaitingTable(*row) for row in due.values_list("pk", Exists(people), account)]
    served = cache.get_many({table.served_key for table in tables})
    return sorted(tables, key=lambda each: (not each.has_person, served.get(each.served_key, 0)))


def someone_waits_for_a_worker() -> bool:
    """Whether a person is waiting for a bot that no worker has taken up."""
    return any(table.has_person and not table.lease.is_held for table in waiting_tables())


def serve_next(play: Callable[[int], bool]) -> bool:
    """Lease the first table that no other worker has, and call `play` with its id.

    `play` returns whether a bot was still due to move there. If not, the next table is tried.
    Returns False if no table was played.
    """
    tables = waiting_tables()
    if any(_serve(table, play) for table in tables if table.has_person):
        return True
    unattended = [table for table in tables if not table.has_person]
    if not (unattended and (slot := background_slots.acquire())):
        return False
    try:
        return any(_serve(table, play) for table in unattended)
    finally:
        slot.release()


def _serve(table: WaitingTable, play: Callable[[int], bool]) -> bool:
    if not table.lease.acquire():
        return False
    cache.set(table.served_key, time.time(), REMEMBER_SERVED)
    # After an error the lease is left to expire, so that a broken table cannot block the rest.
    played = play(table.match_id)
    table.lease.release()
    return played
