from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from portal.clubs.models import Club
from portal.hosting.hints import hint
from portal.ratings.models import RatingList
from portal.ratings.signals import ratings_changed
from portal.records.models import Record
from portal.records.signals import rebuilding, records_changed
from portal.stats import counting
from portal.stats.tasks import count_records


@receiver(records_changed)
def owe_figures(records: Sequence[Record], **kwargs: Any) -> None:
    counting.owe((record.pk, record.hidden_until) for record in records)
    hint(count_records)


@receiver(ratings_changed)
def owe_predictions(rating_list: RatingList, since: datetime | None, **kwargs: Any) -> None:
    """Rating bands and predicted wins follow the ratings."""
    if since is not None:  # Otherwise this is a rebuild, and ours comes next.
        counting.owe_all(rating_list.records().filter(played_at__gte=since))
        hint(count_records)


@receiver(post_save, sender=Club)
def owe_a_clubs_figures(instance: Club, created: bool, raw: bool, **kwargs: Any) -> None:
    """It may have become private or public, which decides whether its games count site-wide."""
    if not (created or raw):
        counting.owe_all(Record.objects.counted().filter(club=instance))
        hint(count_records)


@receiver(rebuilding)
def rebuild_figures(**kwargs: Any) -> None:
    counting.rebuild()
