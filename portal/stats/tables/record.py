"""The tables of a finished game's page."""

from dataclasses import replace

from django.http import HttpRequest

from engine import Named
from portal.accounts.identity import player_of
from portal.listings.columns import (
    NUMBER,
    WIDE_NUMBER,
    character_column,
    place_column,
    player_column,
)
from portal.listings.tables import Column, DataTable
from portal.ratings.models import RatingChange
from portal.records.models import Placing, Record


def result_table(
    request: HttpRequest, record: Record, placings: list[Placing], changes: dict[int, RatingChange]
) -> DataTable:
    def rating(key: str, heading: str, form: str, classes: str) -> Column:
        return Column(
            key,
            heading,
            lambda row: getattr(changes.get(row.seat), key, None),
            form,
            classes=classes,
        )

    ratings = [
        rating("before", "Rating before", "{:.0f}", WIDE_NUMBER),
        rating("gain", "Change", "{:+z.1f}", NUMBER),
        rating("after", "New rating", "{:.0f}", NUMBER),
    ]
    columns = [
        *([replace(place_column("place"), classes="number rank")] if len(placings) > 1 else []),
        player_column(record.rules),
        *character_column(
            record.rules, "character", classes="wide-only" if placings[0].traits else ""
        ),
        Column("score", "Score", "score", classes=NUMBER),
        *(ratings if changes else []),
    ]
    # A game won by forfeit, for one, has no scores or characters.
    columns = [
        replace(column, csv_only=all(column.read(each) is None for each in placings))
        for column in columns
    ]
    me = player_of(request)
    return DataTable(
        request,
        "result",
        "Result",
        columns,
        placings,
        row_classes=lambda row: "highlight" if row.player == me else "",
    )


def categories_table(request: HttpRequest, record: Record, placings: list[Placing]) -> DataTable:
    def points_of(placing: Placing) -> Column:
        return Column(
            f"seat{placing.seat}",
            seat_name(placing, placings),
            lambda row: placing.breakdown.get(row.id),
            classes=NUMBER,
        )

    # An old record may have score categories that the game's rules no longer declare.
    known = {each.id: each for each in record.rules.categories}
    held = dict.fromkeys(key for each in placings for key in each.breakdown)
    rows = [each for each in known.values() if each.id in held]
    rows += [Named(key, key.replace("_", " ").capitalize()) for key in held if key not in known]
    columns = [Column("name", "Category", "label"), *map(points_of, placings)]
    return DataTable(request, "categories", "Score by category", columns, rows)


def rounds_table(request: HttpRequest, placings: list[Placing], rounds: range) -> DataTable:
    def points_of(placing: Placing) -> Column:
        return Column(
            f"seat{placing.seat}",
            seat_name(placing, placings),
            lambda row: placing.progress[row - 1],
            classes=NUMBER,
        )

    columns = [Column("round", "Round", int), *map(points_of, placings)]
    return DataTable(request, "rounds", "Points after each round", columns, rounds)


def seat_name(placing: Placing, placings: list[Placing]) -> str:
    """Return the player's name, with the seat number if another seat has the same name."""
    has_twin = sum(str(each.player) == str(placing.player) for each in placings) > 1
    return f"{placing.player} (seat {placing.seat + 1})" if has_twin else str(placing.player)
