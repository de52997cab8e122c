"""Queues rating lists to be recomputed when their records change."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from portal.core.tasks.enqueue import enqueue_on_commit
from portal.ratings.services import mark_stale, rebuild
from portal.ratings.tasks import refresh_ratings
from portal.records.models import Record
from portal.records.signals import rebuild_requested, records_changed


@receiver(records_changed)
def queue_stale_lists(records: Sequence[Record], **kwargs: Any) -> None:
    for rating_list in mark_stale(records):
        enqueue_on_commit(refresh_ratings, rating_list.pk)


@receiver(rebuild_requested)
def rebuild_ratings(**kwargs: Any) -> None:
    rebuild()
