"""What records come to, seat by seat, given the ratings and who may see them just now."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import F

from portal.ratings.models import RatingChange
from portal.records.models import Placing, Record
from portal.stats.counts import chances
from portal.stats.models import Appearance, Company

BAND_EDGES = (1400, 1550, 1700)
BANDS = {
    "under-1400": "Under 1400",
    "1400-1549": "1400 to 1549",
    "1550-1699": "1550 to 1699",
    "1700-up": "1700 and up",
    "unrated": "Unrated games",
}
RECORD_FIELDS = ["pk", "game", "edition", "club", "club__private", "private", "played_at"]
PLACING_FIELDS = [field.attname for field in Placing._meta.fields]


def appearances_now(record_ids: Collection[int], now: datetime) -> dict[int, list[Appearance]]:
    """Unsaved rows, by record. One that is voided, deleted or still hidden has none."""
    records = Record.objects.counted().filter(pk__in=record_ids).exclude(hidden_until__gt=now)
    tables = defaultdict(list)
    placings = Placing.objects.filter(record__in=record_ids)
    for placing in placings.values_list(*PLACING_FIELDS, named=True):
        tables[placing.record_id].append(placing)
    ratings: dict[int, dict[int, float]] = defaultdict(dict)
    changes = RatingChange.objects.filter(record__in=record_ids, list__pool=F("record__pool"))
    for record_id, seat, before in changes.values_list("record", "seat", "before"):
        ratings[record_id][seat] = before
    return {
        record.pk: _appearances(record, tables[record.pk], ratings[record.pk])
        for record in records.values_list(*RECORD_FIELDS, named=True)
    }


def _appearances(record: Any, placings: list[Any], ratings: dict[int, float]) -> list[Appearance]:
    all_rated = len(ratings) == len(placings)
    odds = dict(zip(ratings, chances(list(ratings.values())), strict=True)) if all_rated else {}
    company = Company.MIXED if any(each.is_bot for each in placings) else Company.PEOPLE
    return [
        Appearance(
            record_id=record.pk,
            seat=placing.seat,
            player_id=placing.player_id,
            game=record.game,
            edition=record.edition or "",
            club_id=record.club,
            private=record.private,
            site_wide=not (record.private or record.club__private),
            played_at=record.played_at,
            seats=len(placings),
            company=(Company.BOT if placing.is_bot else company).value,
            band=_band(ratings.get(placing.seat)),
            # Rounded, as the order of a sum's terms can change its last digit.
            chance=round(odds[placing.seat], 9) if placing.seat in odds else None,
            place=placing.place,
            left=placing.left,
            **({"breakdown": {}} if placing.left else _earned(placing)),
        )
        for placing in placings
    ]


def _earned(placing: Any) -> dict[str, Any]:
    return {
        "score": placing.score,
        "character": placing.character,
        "position": placing.position,
        "traits": f" {' '.join(sorted(set(placing.traits)))} " if placing.traits else "",
        "breakdown": placing.breakdown,
    }


def _band(rating: float | None) -> str:
    return list(BANDS)[-1 if rating is None else bisect_right(BAND_EDGES, rating)]
