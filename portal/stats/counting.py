"""Keeps the figures in step with the records.

A change only notes that a record is owed. Counting it takes off what the record last added, and
adds what it comes to now. So it does no harm to count a record twice, late or out of order.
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

from portal.records.models import Record
from portal.stats.ledger import appearances_now
from portal.stats.models import Appearance, CountingLock, Owed
from portal.stats.tallies import TALLIES, Changes

BATCH = 500

_values = attrgetter(*(field.attname for field in Appearance._meta.fields if not field.primary_key))


def owe(records: Iterable[tuple[int, datetime | None]]) -> None:
    """Note records by id and `hidden_until`. One that is hidden is counted when that ends."""
    now, rows = timezone.now(), iter(records)
    while batch := list(islice(rows, BATCH)):
        Owed.objects.bulk_create(
            Owed(record_id=pk, due=max(until or now, now)) for pk, until in batch
        )


def owe_all(records: QuerySet[Record]) -> None:
    owe(records.order_by("played_at").values_list("pk", "hidden_until").iterator(BATCH))


def due() -> QuerySet[Owed]:
    return Owed.objects.filter(due__lte=timezone.now())


@transaction.atomic
def count_some() -> int:
    """Count a batch of what is due, and say how large it was.

    The latest come first, so that a game just ended does not wait for a large import.
    """
    _lock()
    owed = dict(due().order_by("-pk").values_list("pk", "record")[:BATCH])
    if owed:
        _recount(set(owed.values()))
        Owed.objects.filter(pk__in=owed).delete()
    return len(owed)


def rebuild() -> None:
    """Each batch commits, so games go on meanwhile, and the sweep finishes it if it is cut off."""
    with transaction.atomic():
        _lock()
        derived: list[type[Model]] = [Owed, Appearance, *TALLIES]
        for model in derived:
            model._default_manager.all().delete()
        owe_all(Record.objects.counted())
    with tqdm(desc="Statistics", total=due().count(), disable=None, leave=False) as progress:
        while counted := count_some():
            progress.update(counted)


def _lock() -> None:
    CountingLock.objects.select_for_update().get_or_create(pk=1)


def _recount(record_ids: Collection[int]) -> None:
    before = defaultdict(list)
    for seat in Appearance.objects.filter(record__in=record_ids).order_by("record_id", "seat"):
        before[seat.record_id].append(seat)
    after = defaultdict(list, appearances_now(record_ids, timezone.now()))
    changed = [pk for pk in sorted(record_ids) if not _same(before[pk], after[pk])]
    changes = Changes()
    for pk in changed:
        changes.count(before[pk], -1)
        changes.count(after[pk], +1)
    Appearance.objects.filter(record__in=[pk for pk in changed if before[pk]]).delete()
    Appearance.objects.bulk_create([seat for pk in changed for seat in after[pk]], BATCH)
    changes.save()


def _same(before: Sequence[Appearance], after: Sequence[Appearance]) -> bool:
    return list(map(_values, before)) == list(map(_values, after))
