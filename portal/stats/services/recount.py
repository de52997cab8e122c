"""Keeps the statistics up to date with the records.

A change queues the record to be counted again. Counting subtracts what the record last added to the
tallies, and adds its current values. So it is safe to count a record twice, late or out of order.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from itertools import islice
from operator import attrgetter

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone
from tqdm import tqdm

from portal.core.batches import let_others_write
from portal.records.models import UNTIL_OPENED, Record
from portal.stats.models import Appearance, CountingLock, Owed
from portal.stats.services.appearances import build_appearances
from portal.stats.services.tallies import TALLIES, TallyChanges

BATCH = 250

_values = attrgetter(*(field.attname for field in Appearance._meta.fields if not field.primary_key))


def queue(records: Iterable[tuple[int, datetime | None]]) -> None:
    """Queue records, given as (id, `hidden_until`). A hidden one is due when it becomes public."""
    now, rows = timezone.now(), iter(records)
    while batch := list(islice(rows, BATCH)):
        Owed.objects.bulk_create(
            Owed(record_id=pk, due=max(until or now, now))
            for pk, until in batch
            if until != UNTIL_OPENED  # Opening its seal queues it again.
        )


def queue_all(records: QuerySet[Record]) -> None:
    queue(records.order_by("played_at").values_list("pk", "hidden_until").iterator(BATCH))


def due() -> QuerySet[Owed]:
    """Return the queue entries that may be counted now."""
    return Owed.objects.filter(due__lte=timezone.now())


@transaction.atomic
def count_some() -> int:
    """Count one batch of the queue, and return its size.

    The newest entries come first, so that a game which has just ended does not wait behind a large
    import.
    """
    _lock()
    queued = dict(due().order_by("-pk").values_list("pk", "record")[:BATCH])
    if queued:
        _recount(set(queued.values()))
        Owed.objects.filter(pk__in=queued).delete()
    return len(queued)


def rebuild() -> None:
    """Delete all statistics and count every record again.

    Each batch commits separately, so play can continue, and a periodic task finishes the job if
    this is interrupted.
    """
    with transaction.atomic():
        _lock()
        derived: list[type[Model]] = [Owed, Appearance, *TALLIES]
        for model in derived:
            model._default_manager.all().delete()
        queue_all(Record.objects.counted())
    with tqdm(desc="Statistics", total=due().count(), disable=None, leave=False) as progress:
        while counted := count_some():
            progress.update(counted)
            if counted == BATCH:
                let_others_write()


def _lock() -> None:
    CountingLock.objects.select_for_update().get_or_create(pk=1)


def _recount(record_ids: Collection[int]) -> None:
    before = defaultdict(list)
    stored = Appearance.objects.filter(record__in=record_ids)
    for seat in stored.order_by("record_id", "scope", "seat"):
        before[seat.record_id].append(seat)
    after = defaultdict(list, build_appearances(record_ids, timezone.now()))
    changed = [pk for pk in sorted(record_ids) if not _same(before[pk], after[pk])]
    changes = TallyChanges()
    for pk in changed:
        changes.count(before[pk], -1)
        changes.count(after[pk], +1)
    Appearance.objects.filter(record__in=[pk for pk in changed if before[pk]]).delete()
    Appearance.objects.bulk_create([seat for pk in changed for seat in after[pk]], BATCH)
    changes.save()


def _same(before: Sequence[Appearance], after: Sequence[Appearance]) -> bool:
    return list(map(_values, before)) == list(map(_values, after))
