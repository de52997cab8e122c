from portal.ratings.models import RatingChange
from portal.records.models import Record


def changes_by_seat(record: Record) -> dict[int, RatingChange]:
    """A record's changes on its site-wide list, or else on its club's. Empty while pending.

    For many records, prefetch "rating_changes__list".
    """
    if record.voided:
        return {}
    changes = record.rating_changes.all()
    return {change.seat: change for change in changes if change.list.pool == record.pool}
