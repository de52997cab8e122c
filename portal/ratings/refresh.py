"""Brings a rating list up to date: rewind to the first changed game, then apply all that follow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Subquery
from tqdm import tqdm

from portal.ratings import elo
from portal.ratings.models import Rating, RatingChange, RatingList, StaleMark
from portal.ratings.signals import ratings_changed
from portal.records.models import ORDER_OF_PLAY, Placing, Record

BATCH = 500
STANDING = ["value", "games", "peak"]


def mark_stale(records: Iterable[Record]) -> list[RatingList]:
    """Note, for each list that these records count on, the earliest of them."""
    times: dict[tuple[str, str, int | None], list[datetime]] = defaultdict(list)
    for record in records:
        if record.pool:
            times[record.game, record.pool, None].append(record.played_at)
        if record.club_id and record.rated:
            times[record.game, "", record.club_id].append(record.played_at)
    marks = [
        StaleMark(list=_list(game, pool, club), since=min(played))
        for (game, pool, club), played in times.items()
    ]
    return [mark.list for mark in StaleMark.objects.bulk_create(marks)]


def stale_lists() -> list[int]:
    return list(StaleMark.objects.values_list("list", flat=True).distinct())


@transaction.atomic
def refresh(list_id: int, *, from_start: bool = False) -> None:
    """Do what the list's marks ask for. With none, as when a task runs twice, do nothing."""
    rating_list = RatingList.objects.select_for_update(no_key=True).filter(pk=list_id).first()
    marks = dict(StaleMark.objects.filter(list=list_id).values_list("pk", "since"))
    if rating_list is None or not (marks or from_start):
        return
    since = None if from_start else min(marks.values())
    _rewind(rating_list, since)
    _apply(rating_list, since)
    StaleMark.objects.filter(pk__in=marks).delete()
    ratings_changed.send(RatingList, rating_list=rating_list, since=since)


def rebuild() -> None:
    pools = Record.objects.exclude(pool="").values_list("game", "pool").distinct()
    clubs = Record.objects.exclude(club=None).values_list("game", "club").distinct()
    for game, pool in pools:
        _list(game, pool, None)
    for game, club in clubs:
        _list(game, "", club)
    lists = list(RatingList.objects.values_list("pk", flat=True))
    for list_id in tqdm(lists, "Rating lists", disable=None, leave=False):
        refresh(list_id, from_start=True)


def _list(game: str, pool: str, club_id: int | None) -> RatingList:
    key: dict[str, Any] = {"game": game, "pool": pool, "club_id": club_id}
    return RatingList.objects.get_or_create(**key)[0]


def _rewind(rating_list: RatingList, since: datetime | None) -> None:
    changes, ratings = rating_list.changes.all(), rating_list.ratings.all()
    if since is None:
        changes.delete()
        ratings.delete()
        return
    changes.filter(played_at__gte=since).delete()
    undone = ratings.filter(last_played__gte=since)
    latest = changes.filter(player=OuterRef("player")).order_by("-games")[:1]
    undone.alias(kept=Subquery(latest.values("pk"))).filter(kept=None).delete()
    undone.update(
        last_played=Subquery(latest.values("played_at")),
        **{field: Subquery(latest.values(field)) for field in STANDING},
    )


def _apply(rating_list: RatingList, since: datetime | None) -> None:
    for games in _batches(rating_list, since):
        players = {seat.player_id for _, _, seats in games for seat in seats}
        ratings = {each.player_id: each for each in rating_list.ratings.filter(player__in=players)}
        changes = [
            change
            for record_id, played_at, seats in games
            for change in _rate(rating_list, ratings, record_id, played_at, seats)
        ]
        RatingChange.objects.bulk_create(changes, BATCH)
        for rating in ratings.values():
            rating.pk = None  # So that the conflict is always on the list and player.
        Rating.objects.bulk_create(
            ratings.values(),
            BATCH,
            update_conflicts=True,
            unique_fields=["list", "player"],
            update_fields=[*STANDING, "last_played"],
        )


def _batches(
    rating_list: RatingList, since: datetime | None
) -> Iterator[list[tuple[int, datetime, list[Any]]]]:
    """The list's games in order of play, each as its id, its time and its rated seats."""
    records = rating_list.records().order_by(*ORDER_OF_PLAY)
    if since is not None:
        records = records.filter(played_at__gte=since)
    rows = records.values_list("pk", "played_at").iterator(BATCH)
    while times := dict(islice(rows, BATCH)):
        placings = Placing.objects.filter(record__in=times, substitute=False).values_list(
            "record_id", "seat", "player_id", "place", named=True
        )
        seats = {pk: list(group) for pk, group in groupby(placings, attrgetter("record_id"))}
        yield [(pk, time, seats[pk]) for pk, time in times.items() if len(seats.get(pk, ())) > 1]


def _rate(
    rating_list: RatingList,
    ratings: dict[int, Rating],
    record_id: int,
    played_at: datetime,
    seats: list[Any],
) -> list[RatingChange]:
    for seat in seats:
        if seat.player_id not in ratings:
            ratings[seat.player_id] = Rating(list=rating_list, player_id=seat.player_id)
    held = [ratings[seat.player_id] for seat in seats]
    table = [elo.Entrant(r.value, r.games, s.place) for r, s in zip(held, seats, strict=True)]
    moves = elo.changes(table)
    for rating, entrant, move in zip(held, table, moves, strict=True):
        rating.value += move
        rating.games = entrant.games + 1
        rating.last_played = played_at
    for rating in held:
        rating.peak = max(rating.peak, rating.value)
    return [
        RatingChange(
            list_id=rating_list.pk,
            record_id=record_id,
            seat=seat.seat,
            player_id=seat.player_id,
            played_at=played_at,
            before=entrant.rating,
            after=entrant.rating + move,
            **{field: getattr(rating, field) for field in STANDING},
        )
        for seat, rating, entrant, move in zip(seats, held, table, moves, strict=True)
    ]
