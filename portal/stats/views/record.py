from collections.abc import Iterator
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from engine import Named
from portal.accounts.identity import player_of
from portal.matches.models import Match
from portal.ratings.lookup import changes_by_seat, is_pending
from portal.ratings.models import RatingChange
from portal.records.models import Placing, Record, Replay
from portal.solo.boards import next_goal
from portal.stats import columns as c
from portal.stats.charts import LineChart, Series
from portal.stats.demo.marks import is_demo
from portal.stats.tables import Column, Table, page_or_csv


@require_safe
def record_page(request: HttpRequest, public_id: str) -> HttpResponse:
    me = player_of(request)
    records = Record.objects.visible_to(me).select_related("club", "edition").defer("edition__text")
    records = records.prefetch_related("placings__player__user", "rating_changes__list__club")
    record = get_object_or_404(records, public_id=public_id)
    placings = sorted(record.placings.all(), key=lambda each: (each.place, each.seat))
    changes, is_solo = changes_by_seat(record), record.seat_count == 1
    match = Match.objects.filter(record=record).only("public_id", "seed").first()
    rounds = range(1, min(len(each.progress) for each in placings) + 1)
    series = [
        Series(_name(each, placings), [0, *each.progress[: len(rounds)]]) for each in placings
    ]
    score = placings[0].score
    context = {
        "record": record,
        "game": record.rules,
        "placings": placings,
        "winners": [each.player for each in placings if each.place == 1],
        "goal": next_goal(record.rules, score) if is_solo and score is not None else None,
        "rating_list": next((each.list for each in changes.values()), None),
        "ratings_pending": not changes and is_pending(record),
        "options": [each.label for each in record.rules.options if record.options.get(each.id)],
        "has_replay": Replay.objects.filter(record=record).exists(),
        "is_demo": any(is_demo(each.player) for each in placings),
        "match": match,
        "seed_matches": match and match.seed_hash == record.seed_hash,
        "result": _result(request, record, placings, changes),
        "categories": _categories(request, record, placings),
        "rounds": _rounds(request, placings, rounds),
        "chart": rounds
        and LineChart("Points round by round", ["Start", *map(str, rounds)], series),
        "holdings": list(_holdings(record, placings)),
    }
    return page_or_csv(request, "stats/record.html", context)


def _result(
    request: HttpRequest, record: Record, placings: list[Placing], changes: dict[int, RatingChange]
) -> Table:
    def rating(key: str, heading: str, form: str, classes: str) -> Column:
        return Column(
            key,
            heading,
            lambda row: getattr(changes.get(row.seat), key, None),
            form,
            classes=classes,
        )

    ratings = [
        rating("before", "Rating before", "{:.0f}", c.WIDE_NUMBER),
        rating("gain", "Change", "{:+z.1f}", c.NUMBER),
        rating("after", "New rating", "{:.0f}", c.NUMBER),
    ]
    columns = [
        *([replace(c.place_column("place"), classes="number rank")] if len(placings) > 1 else []),
        c.player_column(record.rules),
        *c.character_column(
            record.rules, "character", classes="wide-only" if placings[0].traits else ""
        ),
        Column("score", "Score", "score", classes=c.NUMBER),
        *(ratings if changes else []),
    ]
    me = player_of(request)
    return Table(
        request,
        "result",
        "Result",
        columns,
        placings,
        row_classes=lambda row: "highlight" if row.player == me else "",
    )


def _categories(request: HttpRequest, record: Record, placings: list[Placing]) -> Table:
    def points_of(placing: Placing) -> Column:
        return Column(
            f"seat{placing.seat}",
            _name(placing, placings),
            lambda row: placing.breakdown.get(row.id),
            classes=c.NUMBER,
        )

    # A record outlives the rules, so it may have categories that the game no longer declares.
    known = {each.id: each for each in record.rules.categories}
    held = dict.fromkeys(key for each in placings for key in each.breakdown)
    rows = [each for each in known.values() if each.id in held]
    rows += [Named(key, key.replace("_", " ").capitalize()) for key in held if key not in known]
    columns = [Column("name", "Category", "label"), *map(points_of, placings)]
    return Table(request, "categories", "Score by category", columns, rows)


def _rounds(request: HttpRequest, placings: list[Placing], rounds: range) -> Table:
    def points_of(placing: Placing) -> Column:
        return Column(
            f"seat{placing.seat}",
            _name(placing, placings),
            lambda row: placing.progress[row - 1],
            classes=c.NUMBER,
        )

    columns = [Column("round", "Round", int), *map(points_of, placings)]
    return Table(request, "rounds", "Points after each round", columns, rounds)


def _holdings(record: Record, placings: list[Placing]) -> Iterator[tuple[str, list[str]]]:
    characters = {each.id: f", as {each.label}" for each in record.rules.characters}
    for placing in placings:
        if labels := [each.label for each in record.rules.traits if each.id in placing.traits]:
            yield _name(placing, placings) + characters.get(placing.character, ""), labels


def _name(placing: Placing, placings: list[Placing]) -> str:
    has_twin = sum(str(each.player) == str(placing.player) for each in placings) > 1
    return f"{placing.player} (seat {placing.seat + 1})" if has_twin else str(placing.player)
