"""The one way in which records are made and changed, however the game was played."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from portal.records.models import Placing, Record, Replay
from portal.records.signals import records_changed

BATCH = 500


@dataclass(frozen=True, slots=True)
class Draft:
    """A record and its parts, none of them saved yet."""

    record: Record
    placings: Sequence[Placing]
    replay: Replay | None = None


@transaction.atomic
def keep_records(drafts: Sequence[Draft]) -> list[Record]:
    for draft in drafts:
        _describe(draft.record, draft.placings)
        draft.record.pool = _pool(draft.record, draft.placings)
    records = Record.objects.bulk_create([draft.record for draft in drafts], BATCH)
    Placing.objects.bulk_create([each for draft in drafts for each in draft.placings], BATCH)
    for draft in drafts:
        if draft.replay:
            draft.replay.record = draft.record
            draft.replay.save(force_insert=True)
    records_changed.send(Record, records=records)
    return records


@transaction.atomic
def correct_record(record: Record, placings: Sequence[Placing]) -> None:
    """Put these placings, new or edited, in the place of the record's own."""
    record.refresh_from_db(from_queryset=Record.objects.select_for_update())
    record.placings.exclude(pk__in=[each.pk for each in placings if each.pk]).delete()
    _describe(record, placings)
    for placing in placings:
        placing.save()
    record.save()
    records_changed.send(Record, records=[record])


@transaction.atomic
def void_records(records: Sequence[Record], reason: str) -> None:
    """They stay to be read, but count for nothing."""
    for record in records:
        record.voided, record.void_reason = True, reason
    for batch in _batches(records):
        Record.objects.filter(pk__in=batch).update(voided=True, void_reason=reason)
    records_changed.send(Record, records=records)


@transaction.atomic
def delete_records(records: Sequence[Record]) -> None:
    void_records(records, "Deleted")
    for batch in _batches(records):
        Record.objects.filter(pk__in=batch).delete()


def _describe(record: Record, placings: Sequence[Placing]) -> None:
    for placing in placings:
        placing.record = record
        placing.is_bot = placing.player.is_bot
    record.seat_count = len(placings)
    record.has_bots = any(placing.is_bot for placing in placings)


def _pool(record: Record, placings: Sequence[Placing]) -> str:
    played_here = record.source in (Record.Source.ONLINE, Record.Source.ADJUDICATED)
    if not (record.rated and played_here and len(placings) > 1):
        return ""
    if record.edition is None or not record.edition.rated:
        return ""
    with_our_bots = any(placing.player.level for placing in placings)
    return Record.Pool.PRACTICE if with_our_bots else Record.Pool.SITE


def _batches(records: Sequence[Record]) -> list[list[int]]:
    keys = [record.pk for record in records]
    return [keys[start : start + BATCH] for start in range(0, len(keys), BATCH)]
