"""Queues a player's board entries to be computed again when their solo games change."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.dispatch import receiver

from portal.core.tasks.enqueue import enqueue_on_commit
from portal.matches.models import Match
from portal.matches.signals import match_ended
from portal.records.models import Placing, Record
from portal.records.signals import rebuild_requested, records_changed
from portal.solo.models import Best, Owed
from portal.solo.services import entries
from portal.solo.tasks import refresh_entries


@receiver(records_changed)
def queue_solo_players(records: Sequence[Record], **kwargs: Any) -> None:
    solo = [
        r for r in records if r.seat_count == 1 and r.rated and r.source == Record.Source.ONLINE
    ]
    if solo:
        players = Placing.objects.filter(record__in=solo).values_list("player", flat=True)
        holders = Best.objects.filter(record__in=solo).values_list("player", flat=True)
        _queue_refresh({*players, *holders})


@receiver(match_ended)
def queue_abandoning_player(match: Match, **kwargs: Any) -> None:
    """An abandoned rated solo game leaves no record, but still counts as an attempt."""
    if match.seat_count == 1 and match.rated and match.status == Match.Status.ABORTED:
        _queue_refresh(match.seats.exclude(player=None).values_list("player", flat=True))


@receiver(rebuild_requested)
def rebuild_boards(**kwargs: Any) -> None:
    entries.rebuild()


def _queue_refresh(player_ids: Iterable[int]) -> None:
    for queued in Owed.objects.bulk_create(Owed(player_id=pk) for pk in player_ids):
        enqueue_on_commit(refresh_entries, queued.player_id)
