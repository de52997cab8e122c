"""Updates a rating list by undoing its games back to the earliest change, then rating them again.

The work is done in steps, each a short transaction. A StaleMark records where the next step
resumes.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from tqdm import tqdm

from portal.core.batches import let_others_write
from portal.ratings import elo
from portal.ratings.models import Rating, RatingChange, RatingList, StaleMark
from portal.ratings.signals import ratings_changed
from portal.records.models import ORDER_OF_PLAY, Placing, Record

GAMES_PER_STEP = 500
CHANGES_PER_STEP = 20_000
"""The most rating changes that one step deletes while undoing games."""
RATING_FIELDS = ["value", "games", "peak"]
BEFORE_ALL_GAMES = datetime.min.replace(year=2, tzinfo=UTC)


class RatedSeat(NamedTuple):
    seat: int
    player_id: int
    place: int


def mark_stale(records: Iterable[Record]) -> list[RatingList]:
    """Mark each list that these records count on as stale from the earliest of them."""
    times: dict[tuple[str, str, int | None], list[datetime]] = defaultdict(list)
    for record in records:
        if record.pool:
            times[record.game, record.pool, None].append(record.played_at)
        if record.club_id and record.rated:
            times[record.game, "", record.club_id].append(record.played_at)
    marks = [
        StaleMark(list=_get_or_create_list(game, pool, club), since=min(played))
        for (game, pool, club), played in times.items()
    ]
    return [mark.list for mark in StaleMark.objects.bulk_create(marks)]


def stale_lists() -> list[int]:
    return list(StaleMark.objects.values_list("list", flat=True).distinct())


def refresh(list_id: int) -> None:
    """Bring a list fully up to date."""
    while refresh_step(list_id):
        let_others_write()


@transaction.atomic
def refresh_step(list_id: int) -> bool:
    """Do one step of updating a stale list, and return whether more work remains."""
    rating_list = RatingList.objects.select_for_update(no_key=True).filter(pk=list_id).first()
    marks = list(StaleMark.objects.filter(list=list_id))
    if rating_list is None or not marks:
        return False
    first = min(marks, key=lambda mark: (mark.since, mark.resume_after or []))
    if not first.resume_after and not _rewind(rating_list, first.since):
        return True
    games = _next_games(rating_list, first)
    _apply(rating_list, games)
    StaleMark.objects.filter(pk__in=[mark.pk for mark in marks]).delete()
    ratings_changed.send(RatingList, record_ids=[game.pk for game in games])
    if len(games) < GAMES_PER_STEP:
        return False
    last = games[-1]
    rating_list.stale_marks.create(since=last.played_at, resume_after=[last.sequence, last.pk])
    return True


def rebuild() -> None:
    """Recompute every list from its first game."""
    pools = Record.objects.exclude(pool="").values_list("game", "pool").distinct()
    clubs = Record.objects.exclude(club=None).values_list("game", "club").distinct()
    for game, pool in pools:
        _get_or_create_list(game, pool, None)
    for game, club in clubs:
        _get_or_create_list(game, "", club)
    lists = list(RatingList.objects.values_list("pk", flat=True))
    for list_id in tqdm(lists, "Rating lists", disable=None, leave=False):
        StaleMark.objects.create(list_id=list_id, since=BEFORE_ALL_GAMES)
        refresh(list_id)


def _get_or_create_list(game: str, pool: str, club_id: int | None) -> RatingList:
    key: dict[str, Any] = {"game": game, "pool": pool, "club_id": club_id}
    return RatingList.objects.get_or_create(**key)[0]


def _rewind(rating_list: RatingList, since: datetime) -> bool:
    """Undo the games played from `since` onwards. Return False if that needs another step."""
    changes = rating_list.changes.all()
    later = changes.filter(played_at__gte=since).order_by("-played_at").values("pk")
    if changes.filter(pk__in=later[:CHANGES_PER_STEP]).delete()[0] == CHANGES_PER_STEP:
        return False
    undone = rating_list.ratings.filter(last_played__gte=since)
    latest = changes.filter(player=OuterRef("player")).order_by("-games")[:1]
    undone.alias(kept=Subquery(latest.values("pk"))).filter(kept=None).delete()
    undone.update(
        last_played=Subquery(latest.values("played_at")),
        **{field: Subquery(latest.values(field)) for field in RATING_FIELDS},
    )
    return True


def _next_games(rating_list: RatingList, mark: StaleMark) -> list[Any]:
    """Return the next batch of games to rate, in order of play."""
    records = rating_list.records().filter(played_at__gte=mark.since)
    if mark.resume_after:
        sequence, pk = mark.resume_after
        records = records.filter(
            Q(played_at__gt=mark.since) | Q(sequence__gt=sequence) | Q(sequence=sequence, pk__gt=pk)
        )
    rows = records.order_by(*ORDER_OF_PLAY).values_list(*ORDER_OF_PLAY, "as_played", named=True)
    return list(rows[:GAMES_PER_STEP])


def _apply(rating_list: RatingList, games: Sequence[Any]) -> None:
    """Rate the games in order, and store their changes and the resulting ratings."""
    seats = _rated_seats(rating_list, games)
    players = {seat.player_id for table in seats.values() for seat in table}
    ratings = {each.player_id: each for each in rating_list.ratings.filter(player__in=players)}
    RatingChange.objects.bulk_create(
        change
        for game in games
        if len(seats[game.pk]) > 1
        for change in _rate(rating_list, ratings, game.pk, game.played_at, seats[game.pk])
    )
    for rating in ratings.values():
        rating.pk = None  # The upsert must match on (list, player), not on the primary key.
    Rating.objects.bulk_create(
        ratings.values(),
        update_conflicts=True,
        unique_fields=["list", "player"],
        update_fields=[*RATING_FIELDS, "last_played"],
    )


def _rated_seats(rating_list: RatingList, games: Sequence[Any]) -> dict[int, list[RatedSeat]]:
    """Return the seats to rate, keyed by record id.

    A club's list uses an organiser's corrected places. The site's lists use the places as played.
    """
    as_played = {game.pk: game.as_played for game in games if rating_list.pool and game.as_played}
    placings = Placing.objects.filter(record__in=[game.pk for game in games], substitute=False)
    seats = defaultdict(list)
    for pk, seat, player_id, place in placings.values_list("record", "seat", "player", "place"):
        counted = as_played[pk][seat]["place"] if pk in as_played else place
        seats[pk].append(RatedSeat(seat, player_id, counted))
    return seats


def _rate(
    rating_list: RatingList,
    ratings: dict[int, Rating],
    record_id: int,
    played_at: datetime,
    seats: list[RatedSeat],
) -> list[RatingChange]:
    """Rate one game: update `ratings` in place, and return the unsaved changes."""
    for seat in seats:
        if seat.player_id not in ratings:
            ratings[seat.player_id] = Rating(list=rating_list, player_id=seat.player_id)
    seat_ratings = [ratings[seat.player_id] for seat in seats]
    table = [
        elo.Entrant(r.value, r.games, s.place) for r, s in zip(seat_ratings, seats, strict=True)
    ]
    deltas = elo.changes(table)
    for rating, entrant, delta in zip(seat_ratings, table, deltas, strict=True):
        rating.value += delta
        rating.games = entrant.games + 1
        rating.last_played = played_at
    for rating in seat_ratings:
        rating.peak = max(rating.peak, rating.value)
    return [
        RatingChange(
            list_id=rating_list.pk,
            record_id=record_id,
            seat=seat.seat,
            player_id=seat.player_id,
            played_at=played_at,
            before=entrant.rating,
            after=entrant.rating + delta,
            **{field: getattr(rating, field) for field in RATING_FIELDS},
        )
        for seat, rating, entrant, delta in zip(seats, seat_ratings, table, deltas, strict=True)
    ]
