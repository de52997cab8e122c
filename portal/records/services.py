"""Creates and changes records. All writes go through here, so that `records_changed` is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from portal.records.models import Placing, Record, Replay
from portal.records.signals import records_changed
from portal.records.stakes import Stakes

BATCH = 500


@dataclass(frozen=True, slots=True)
class RecordDraft:
    """An unsaved record, with its unsaved placings and replay."""

    record: Record
    placings: Sequence[Placing]
    replay: Replay | None = None


@transaction.atomic
def create_records(drafts: Sequence[RecordDraft]) -> list[Record]:
    """Save new records with their placings and replays, and decide which ratings count them."""
    for draft in drafts:
        _attach_placings(draft.record, draft.placings)
        _classify(draft.record, draft.placings)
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
    """Replace a record's placings with these, which may be new or edited rows."""
    _lock(record)
    _replace_placings(record, placings)


@transaction.atomic
def overrule_record(record: Record, placings: Sequence[Placing]) -> None:
    """Replace the result for the club only. Site-wide figures keep the result as it was played."""
    _lock(record)
    if not (record.club_only or record.as_played):
        stored = Placing.objects.filter(record=record).values(*Placing.RESULT_FIELDS)
        record.as_played = list(stored)
    record.source = Record.Source.ADJUDICATED
    _lift_club_void(record)
    _replace_placings(record, placings)


@transaction.atomic
def void_for_club(record: Record, reason: str) -> None:
    """Stop counting a game for its club. If it was played out online, the site still counts it."""
    _lock(record)
    record.void_for_club = True
    if not record.voided:
        record.void_reason = reason
    record.save()
    records_changed.send(Record, records=[record])


@transaction.atomic
def restore_for_club(record: Record, *, as_played: bool = False) -> None:
    """Undo `void_for_club` and, with `as_played`, `overrule_record` too."""
    _lock(record)
    _lift_club_void(record)
    placings = list(Placing.objects.filter(record=record).select_related("player__user"))
    if as_played and record.as_played:
        for placing, result in zip(placings, record.as_played, strict=True):
            for name, value in result.items():
                setattr(placing, name, value)
        record.source, record.as_played = Record.Source.ONLINE, []
    _replace_placings(record, placings)


@transaction.atomic
def void_records(records: Sequence[Record], reason: str) -> None:
    """Stop counting these records anywhere. They can still be viewed."""
    for record in records:
        record.voided, record.void_reason = True, reason
    for batch in _batches(records):
        Record.objects.filter(pk__in=batch).update(voided=True, void_reason=reason)
    records_changed.send(Record, records=records)


@transaction.atomic
def hide_records(records: Sequence[Record], until: datetime) -> None:
    """Until this time, show the records only to their players, and their seeds to nobody."""
    for record in records:
        record.hidden_until = until
    Record.objects.bulk_update(records, ["hidden_until"], BATCH)
    records_changed.send(Record, records=records)


@transaction.atomic
def delete_records(records: Sequence[Record]) -> None:
    """Delete records. They are voided first, so that ratings and statistics drop them."""
    void_records(records, "Deleted")
    for batch in _batches(records):
        Record.objects.filter(pk__in=batch).delete()


def _attach_placings(record: Record, placings: Sequence[Placing]) -> None:
    """Link the placings to the record, and set the fields that are derived from its players."""
    for placing in placings:
        placing.record = record
        placing.is_bot = placing.player.is_bot
    record.seat_count = len(placings)
    record.has_bots = any(placing.is_bot for placing in placings)


def _classify(record: Record, placings: Sequence[Placing]) -> None:
    """Decide which ratings count a new record. If none does, it is stored as unrated."""
    record.club_only = record.club_only or record.source != Record.Source.ONLINE
    stakes = Stakes.of(record, [placing.player for placing in placings])
    record.pool, record.rated = stakes.pool, stakes.counts


def _lock(record: Record) -> None:
    record.refresh_from_db(from_queryset=Record.objects.select_for_update())


def _lift_club_void(record: Record) -> None:
    record.void_for_club = False
    if not record.voided:
        record.void_reason = ""


def _replace_placings(record: Record, placings: Sequence[Placing]) -> None:
    record.placings.exclude(pk__in=[each.pk for each in placings if each.pk]).delete()
    _attach_placings(record, placings)
    for placing in placings:
        placing.save()
    record.save()
    records_changed.send(Record, records=[record])


def _batches(records: Sequence[Record]) -> list[list[int]]:
    keys = [record.pk for record in records]
    return [keys[start : start + BATCH] for start in range(0, len(keys), BATCH)]
