"""Activates and saves entries in bulk."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone

from portal.competitions.models import Competition, Entry
from portal.core.exceptions import Conflict

Status = Entry.Status


def admit(competition: Competition, entries: Sequence[Entry]) -> None:
    """Make these entries active, and save them. A late entrant is seeded last."""
    most = competition.format.most_entrants
    if entries and competition.entries.active().count() + len(entries) > most:
        raise Conflict(f"{competition} can take no more than {most}.")
    last_seed = competition.entries.aggregate(last=Max("seed"))["last"] or 0
    now = timezone.now()
    for entry in entries:
        if entry.status == Status.WITHDRAWN:
            entry.entered_at = now
        entry.status, entry.active_at, entry.dropped = Status.ENTERED, now, False
        entry.checked_in = competition.is_checking_in or bool(entry.player.level)
        if competition.is_running and entry.seed is None:
            entry.seed = last_seed = last_seed + 1
    changed = ["status", "entered_at", "active_at", "dropped", "checked_in", "seed", "division"]
    store([entry for entry in entries if entry.pk], changed)
    Entry.objects.bulk_create(entry for entry in entries if not entry.pk)
    if competition.is_running:
        competition.format.on_admitted(entries)


def store(entries: Sequence[Entry], fields: list[str]) -> None:
    """Save these fields of existing entries. An upsert is several times as fast as bulk_update."""
    Entry.objects.bulk_create(
        entries, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )
