"""Queues records to be counted again when something that their statistics depend on changes."""

from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from portal.clubs.models import Club
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.ratings.signals import ratings_changed
from portal.records.models import Record
from portal.records.signals import rebuild_requested, records_changed
from portal.stats.services import recount
from portal.stats.tasks import count_records


@receiver(records_changed)
def queue_changed_records(records: Sequence[Record], **kwargs: Any) -> None:
    recount.queue((record.pk, record.hidden_until) for record in records)
    enqueue_on_commit(count_records)


@receiver(ratings_changed)
def queue_rerated_records(record_ids: Sequence[int], **kwargs: Any) -> None:
    """A seat's rating band and predicted wins depend on the ratings before the game."""
    recount.queue_all(Record.objects.filter(pk__in=record_ids))
    enqueue_on_commit(count_records)


@receiver(post_save, sender=Club)
def queue_club_records(instance: Club, created: bool, raw: bool, **kwargs: Any) -> None:
    """A private club's games are left out of the site's figures, and privacy may have changed."""
    if not (created or raw):
        recount.queue_all(Record.objects.counted().filter(club=instance, club_only=False))
        enqueue_on_commit(count_records)


@receiver(rebuild_requested)
def rebuild_figures(**kwargs: Any) -> None:
    recount.rebuild()
