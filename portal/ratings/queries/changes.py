"""The rating changes that one game caused."""

from portal.ratings.models import RatingChange, StaleMark
from portal.records.models import Record


def changes_by_seat(record: Record) -> dict[int, RatingChange]:
    """Return a record's rating changes on its site-wide list, or else on its club's list.

    The result is empty until the game has been rated. For many records, prefetch
    "rating_changes__list".
    """
    if record.voided:
        return {}
    changes = record.rating_changes.all()
    return {change.seat: change for change in changes if change.list.pool == record.pool}


def is_pending(record: Record) -> bool:
    """Return whether the record may still be waiting to be rated."""
    marks = StaleMark.objects.filter(list__game=record.game, since__lte=record.played_at)
    counts = not (record.voided if record.pool else record.is_void_for_club)
    return record.rated and record.seat_count > 1 and counts and marks.exists()
