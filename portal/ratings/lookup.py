from portal.ratings.models import RatingChange, StaleMark
from portal.records.models import Record


def changes_by_seat(record: Record) -> dict[int, RatingChange]:
    """A record's changes on its site-wide list, or else on its club's. Empty while pending.

    For many records, prefetch "rating_changes__list".
    """
    if record.voided:
        return {}
    changes = record.rating_changes.all()
    return {change.seat: change for change in changes if change.list.pool == record.pool}


def is_pending(record: Record) -> bool:
    """Whether a list that it may count on has yet to be worked out that far."""
    marks = StaleMark.objects.filter(list__game=record.game, since__lte=record.played_at)
    return record.rated and record.seat_count > 1 and not record.voided and marks.exists()
