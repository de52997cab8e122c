"""Leases, which let one process at a time work on an import over many short transactions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self, TypeAlias, TypeVar

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from portal.clubs.models import Club
from portal.core.batches import let_others_write
from portal.imports.models import Import, ImportQuerySet

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], None]
"""A callback that takes the number of games done, and the total."""

CHUNK = 200
"""How many new games one transaction writes."""
LEASE_TIME = timedelta(minutes=5)
"""A lease that has not been renewed for this long can be taken by another process."""
WRITING = (Import.Status.IMPORTING, Import.Status.TAKING_BACK)


class LeaseLost(Exception):
    """Another process has taken the import over, or an organiser has asked to undo it."""


@dataclass(slots=True)
class Lease:
    """The right to work on an import, stored as `claimed_at`. Each transaction renews it."""

    batch: Import
    renewed_at: datetime
    has_written: bool = False

    @classmethod
    @transaction.atomic
    def take(cls, import_id: int, lease_time: timedelta = LEASE_TIME) -> Self | None:
        """Take the lease, or return None if the import has no work, or another process has it.

        Only one import may write to a club at a time, or two files could both add the same game.
        """
        club_id = Import.objects.filter(pk=import_id).values_list("club", flat=True).first()
        if club_id is None:
            return None
        lock_club(club_id)
        batch = (
            unleased(lease_time).without_content().select_for_update().filter(pk=import_id).first()
        )
        if batch is None:
            return None
        if batch.status in WRITING:
            if is_club_busy(club_id, lease_time):
                return None
            # Revoke expired leases. Their holders may only be slow, and their plans will be stale.
            _writers(club_id).exclude(claimed_at=None).update(claimed_at=None)
        lease = cls(batch, timezone.now())
        Import.objects.filter(pk=import_id).update(claimed_at=lease.renewed_at)
        return lease

    def row(self) -> ImportQuerySet:
        """A queryset of the import's row, which is empty once the lease is lost."""
        batch = self.batch
        return Import.objects.filter(pk=batch.pk, status=batch.status, claimed_at=self.renewed_at)

    def release(self) -> None:
        self.row().update(claimed_at=None)

    @contextmanager
    def step(self) -> Iterator[None]:
        """Renew the lease and run one transaction. Raises LeaseLost if the lease is gone."""
        if self.has_written:
            let_others_write()
        now = timezone.now()
        with transaction.atomic():
            if not self.row().update(claimed_at=now):
                raise LeaseLost
            yield
        self.renewed_at, self.has_written = now, True


def unleased(lease_time: timedelta = LEASE_TIME) -> ImportQuerySet:
    """The imports that have work to do, and no unexpired lease."""
    idle = Q(claimed_at=None) | Q(claimed_at__lt=timezone.now() - lease_time)
    return Import.objects.filter(idle, status__in=Import.BUSY)


def is_club_busy(club_id: int, lease_time: timedelta) -> bool:
    """Whether an import with an unexpired lease is writing to the club."""
    return _writers(club_id).filter(claimed_at__gte=timezone.now() - lease_time).exists()


def lock_club(club_id: int) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=club_id)


def chunks(items: Sequence[T], weight: float = 1) -> Iterator[Sequence[T]]:
    """Split items into one chunk per transaction. `weight` is an item's cost, where a game is 1."""
    size = max(1, int(CHUNK / weight))
    return (items[start : start + size] for start in range(0, len(items), size))


def _writers(club_id: int) -> ImportQuerySet:
    return Import.objects.filter(club=club_id, status__in=WRITING)
