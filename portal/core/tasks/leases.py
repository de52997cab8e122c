"""Leases: short exclusive locks, kept in the cache.

A lease only avoids duplicate work. It is lost with the cache, and expires if its holder dies or is
slow. Anything that must happen only once needs a guard in the database.
"""

from dataclasses import dataclass

from django.core.cache import cache

LEASE_SECONDS = 10
PRECEDENCE_SECONDS = 5
"""Longer than the time between sweeps, which is when work that found no slot asks again."""


@dataclass(frozen=True, slots=True)
class Lease:
    name: str

    def acquire(self) -> bool:
        return cache.add(f"lease.{self.name}", True, LEASE_SECONDS)

    def release(self) -> None:
        cache.delete(f"lease.{self.name}")

    @property
    def is_held(self) -> bool:
        return cache.has_key(f"lease.{self.name}")


class BackgroundSlots:
    """Limits low-priority work, so that one of a worker's processes stays free for urgent work.

    Each slot is a lease. A worker with a single process has one slot.
    """

    def __init__(self) -> None:
        self.configure("embedded", concurrency=2)

    def configure(self, worker: str, concurrency: int) -> None:
        self._slots = [Lease(f"background.{worker}.{n}") for n in range(max(1, concurrency - 1))]
        self._wanted = f"background.{worker}.wanted"

    def acquire(self, *, watched: bool = False) -> Lease | None:
        """A free slot, which the caller must release, or None.

        Work is `watched` if a person is waiting for its result. When such work finds no slot,
        other work stands back until it has had one.
        """
        if not watched and cache.has_key(self._wanted):
            return None
        slot = next((slot for slot in self._slots if slot.acquire()), None)
        if watched and slot:
            cache.delete(self._wanted)
        elif watched:
            cache.set(self._wanted, True, PRECEDENCE_SECONDS)
        return slot


background_slots = BackgroundSlots()
