"""The tables and the rating chart of a player's profile."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from portal.core.charts import LineChart, Series, bar_plot, with_plot
from portal.listings.columns import DAY, NUMBER, player_column, reverse_with_query
from portal.listings.tables import Column, DataTable, url_with
from portal.listings.wording import ordinal
from portal.stats.queries.careers import Places, Profile
from portal.stats.tables.columns import few_games_class, figure_columns, meeting_columns


def rating_context(request: HttpRequest, career: Profile) -> dict[str, Any]:
    """Return the template context for the player's ratings, or {} if they have none."""
    standings, shown = career.ratings, career.standing
    if shown is None:
        return {}
    changes = shown.history
    columns = [
        Column(
            "date",
            "Date",
            "played_at",
            render=lambda row: DAY.format(row.record.played_on),
            link=lambda row: row.record.get_absolute_url(),
        ),
        Column("game", "Game number", "games", classes=NUMBER),
        Column("rating", "Rating", "value", "{:.0f}", classes=NUMBER),
    ]
    days = [DAY.format(each.record.played_on) for each in changes]
    values = [changes[0].before, *(each.value for each in changes)] if changes else []
    return {
        "standing": shown,
        "lists": [(each, url_with(request, list=each.rating.list.slug)) for each in standings],
        "rating_history": DataTable(request, "ratings", "Rating after each game", columns, changes),
        "chart": changes
        and LineChart(
            f"The rating of {career.player} over time", days[:1] + days, [Series("Rating", values)]
        ),
    }


def places_table(request: HttpRequest, rows: list[Places], games: Callable[..., str]) -> DataTable:
    def count_of(place: int) -> Column:
        return Column(
            f"place{place}",
            ordinal(place),
            lambda row: row.places[place - 1] if place <= row.seats else None,
            link=lambda row: games(seats=row.seats, place=place) if row.places[place - 1] else None,
            classes=NUMBER,
        )

    figures = figure_columns(rows, lambda row, **more: games(seats=row.seats, **more))
    places = range(1, max((row.seats for row in rows), default=0) + 1)
    columns = [
        Column("seats", "Table", "seats", "{} players"),
        *figures[:1],
        *map(count_of, places),
        *figures[1:],
    ]
    return DataTable(request, "places", "Places", columns, rows, row_classes=_row_class)


def characters_table(request: HttpRequest, career: Profile, games: Callable[..., str]) -> DataTable:
    rows = career.characters()
    columns = [
        Column(
            "name",
            "Character",
            "subject.label",
            link=lambda row: reverse("character", args=[row.subject.id]),
        ),
        *figure_columns(rows, lambda row, **more: games(character=row.subject.id, **more)),
    ]
    return DataTable(request, "characters", "Characters", columns, rows, row_classes=_row_class)


def points_table(request: HttpRequest, career: Profile, games_url: str) -> DataTable:
    rows = career.points()
    values = [0, *(value for row in rows for value in (row.own, row.field or 0))]

    def bar(row: Any) -> str:
        return bar_plot(row.own, row.field, min(values), max(values))

    columns = [
        Column("name", "Category", "category.label"),
        Column("own", "Mean points", "own", "{:z.1f}", link=lambda row: games_url, classes=NUMBER),
    ]
    against_the_field = [
        Column("field", "The field", "field", "{:z.1f}", classes=NUMBER),
        Column(
            "lead",
            "Difference",
            "lead",
            classes="number rate",
            render=lambda row: with_plot(f"{row.lead:+z.1f}", bar(row)),
        ),
    ]
    if any(row.field is not None for row in rows):
        columns += against_the_field
    return DataTable(request, "points", "Where the points come from", columns, rows)


def rivals_table(request: HttpRequest, career: Profile) -> DataTable:
    def meetings(row: Any) -> str:
        query = {
            "rival": row.player.handle,
            "game": career.game.name,
            "club": request.GET.get("club"),
        }
        return reverse_with_query("versus", career.player.handle, **query)

    columns = [player_column(career.game, "Rival"), *meeting_columns(meetings)]
    return DataTable(
        request,
        "rivals",
        "Frequent rivals",
        columns,
        career.rivals(),
        row_classes=lambda row: few_games_class(row.meetings.games),
    )


def _row_class(row: Any) -> str:
    return few_games_class(row.figures.games)
