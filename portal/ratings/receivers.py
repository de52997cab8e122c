from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from portal.hosting.hints import hint
from portal.ratings.refresh import mark_stale, rebuild
from portal.ratings.tasks import refresh_ratings
from portal.records.models import Record
from portal.records.signals import rebuilding, records_changed


@receiver(records_changed)
def owe_ratings(records: Sequence[Record], **kwargs: Any) -> None:
    for rating_list in mark_stale(records):
        hint(refresh_ratings, rating_list.pk)


@receiver(rebuilding)
def rebuild_ratings(**kwargs: Any) -> None:
    rebuild()
