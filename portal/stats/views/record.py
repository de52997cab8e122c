"""The page of one finished game."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from portal.accounts.demo import is_demo
from portal.accounts.identity import player_of
from portal.core.charts import LineChart, Series
from portal.learn.queries.goals import standing
from portal.learn.queries.points import by_category, trace_of
from portal.listings.tables import page_or_csv
from portal.matches.models import Match
from portal.ratings.models import RatingChange, RatingList
from portal.ratings.queries.changes import changes_by_seat, is_pending
from portal.records.models import Placing, Record, Replay
from portal.solo.queries.boards import next_goal
from portal.stats.tables.record import categories_table, result_table, rounds_table, seat_name


@require_safe
def record_page(request: HttpRequest, public_id: str) -> HttpResponse:
    me = player_of(request)
    records = Record.objects.visible_to(me).select_related("club", "edition").defer("edition__text")
    records = records.prefetch_related("placings__player__user", "rating_changes__list__club")
    record = get_object_or_404(records, public_id=public_id)
    placings = sorted(record.placings.all(), key=lambda each: (each.place, each.seat))
    changes, is_solo = _shown_changes(record), record.seat_count == 1
    match = Match.objects.filter(record=record).only("public_id", "seed").first()
    rounds = range(1, min(len(each.progress) for each in placings) + 1)
    series = [
        Series(seat_name(each, placings), [0, *each.progress[: len(rounds)]]) for each in placings
    ]
    score = placings[0].score
    has_replay, trace = Replay.objects.filter(record=record).exists(), trace_of(record)
    context = {
        "record": record,
        "game": record.rules,
        "placings": placings,
        "winners": [each.player for each in placings if each.place == 1],
        "goal": next_goal(record.rules, score) if is_solo and score is not None else None,
        "rating_lists": _rating_lists(record),
        "shown_list": next((change.list for change in changes.values()), None),
        "as_played": _as_played(record, placings),
        "site_changes": changes_by_seat(record).values() if record.pool else [],
        "ratings_pending": not changes and is_pending(record),
        "options": [each.label for each in record.rules.options if record.options.get(each.id)],
        "has_replay": has_replay,
        "standing": standing(record, me),
        "trace": trace,
        "seats": [
            {
                "number": each.seat,
                "name": seat_name(each, placings),
                "categories": trace.seats and by_category(record.rules, trace.seats[each.seat]),
            }
            for each in placings
        ],
        "is_demo": any(is_demo(each.player) for each in placings),
        "match": match,
        "seed_matches": match and match.seed_hash == record.seed_hash,
        "result": result_table(request, record, placings, changes),
        "categories": categories_table(request, record, placings),
        "rounds": rounds_table(request, placings, rounds),
        "chart": rounds
        and LineChart("Points round by round", ["Start", *map(str, rounds)], series),
        "holdings": list(_holdings(record, placings)),
    }
    return page_or_csv(request, "stats/record.html", context)


def _shown_changes(record: Record) -> dict[int, RatingChange]:
    """Return the rating changes that follow from the places shown, keyed by seat.

    A corrected result is rated on the club's list only. The site rates the game as played.
    """
    if record.as_played and not record.voided:
        return {each.seat: each for each in record.rating_changes.all() if each.list.club_id}
    return changes_by_seat(record)


def _rating_lists(record: Record) -> list[RatingList]:
    """Return the rating lists on which the game was rated, the site's first."""
    lists = {change.list for change in record.rating_changes.all()}
    return sorted(lists, key=lambda each: each.club_id or 0)


def _as_played(record: Record, placings: list[Placing]) -> list[dict[str, Any]]:
    """Return the result from before an organiser corrected it, best place first."""
    players = {placing.seat: placing.player for placing in placings}
    seats = [result | {"player": players[seat]} for seat, result in enumerate(record.as_played)]
    return sorted(seats, key=itemgetter("place"))


def _holdings(record: Record, placings: list[Placing]) -> Iterator[tuple[str, list[str]]]:
    """Yield each seat's name with the traits that it held at the end."""
    characters = {each.id: f", as {each.label}" for each in record.rules.characters}
    for placing in placings:
        if labels := [each.label for each in record.rules.traits if each.id in placing.traits]:
            yield seat_name(placing, placings) + characters.get(placing.character, ""), labels
