"""Builds each seat's statistics row from a record."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import F

from portal.ratings.models import RatingChange
from portal.records.models import Placing, Record
from portal.stats.arithmetic import chances
from portal.stats.models import BAND_EDGES, BANDS, Appearance, Company, Scope

RECORD_FIELDS = ["pk", "game", "edition", "club", "club__private", "private", "played_at"]
RECORD_FIELDS += ["club_only", "void_for_club", "as_played"]
PLACING_FIELDS = [field.attname for field in Placing._meta.fields]


def build_appearances(record_ids: Collection[int], now: datetime) -> dict[int, list[Appearance]]:
    """Build unsaved rows, keyed by record id. A void, deleted, hidden or retried game has none."""
    records = Record.objects.counted().filter(pk__in=record_ids, retried=False)
    records = records.exclude(hidden_until__gt=now)
    tables = defaultdict(list)
    placings = Placing.objects.filter(record__in=record_ids)
    for placing in placings.values_list(*PLACING_FIELDS, named=True):
        tables[placing.record_id].append(placing)
    ratings: dict[int, dict[int, float]] = defaultdict(dict)
    changes = RatingChange.objects.filter(record__in=record_ids, list__pool=F("record__pool"))
    for record_id, seat, before in changes.values_list("record", "seat", "before"):
        ratings[record_id][seat] = before
    return {
        record.pk: [
            row
            for scope, seats in _results(record, tables[record.pk]).items()
            for row in _appearances(record, scope, seats, ratings[record.pk])
        ]
        for record in records.values_list(*RECORD_FIELDS, named=True)
    }


def _results(record: Any, placings: list[Any]) -> dict[Scope, list[Any]]:
    """Return the placings to count in each scope.

    The scopes are in alphabetical order, which is how `recount` reads the stored rows that it
    compares these with.
    """
    if not (record.club_only or record.void_for_club or record.as_played):
        return {Scope.BOTH: placings}
    results = {} if record.void_for_club else {Scope.CLUB: placings}
    if not record.club_only:
        as_played = record.as_played or [{}] * len(placings)
        results[Scope.SITE] = [each._replace(**as_played[each.seat]) for each in placings]
    return results


def _appearances(
    record: Any, scope: Scope, placings: list[Any], ratings: dict[int, float]
) -> list[Appearance]:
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
            scope=scope.value,
            site_wide=not (record.private or record.club__private or scope == Scope.CLUB),
            played_at=record.played_at,
            seats=len(placings),
            company=(Company.BOT if placing.is_bot else company).value,
            band=_band(ratings.get(placing.seat)),
            # Rounded so that a recount gives the same value: a float sum depends on its order.
            chance=round(odds[placing.seat], 9) if placing.seat in odds else None,
            place=placing.place,
            left=placing.left,
            **({"breakdown": {}} if placing.left else _earned(placing)),
        )
        for placing in placings
    ]


def _earned(placing: Any) -> dict[str, Any]:
    """Return the fields that only a seat which finished the game has."""
    return {
        "score": placing.score,
        "character": placing.character,
        "position": placing.position,
        "traits": f" {' '.join(sorted(set(placing.traits)))} " if placing.traits else "",
        "breakdown": placing.breakdown,
    }


def _band(rating: float | None) -> str:
    return list(BANDS)[-1 if rating is None else bisect_right(BAND_EDGES, rating)]
