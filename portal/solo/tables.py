"""The tables of the three solo boards."""

from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from portal.accounts.models import Player
from portal.listings.columns import (
    DAY,
    NUMBER,
    WIDE_NUMBER,
    character_column,
    games_url,
    player_column,
)
from portal.listings.forms import Filters
from portal.listings.tables import Column, DataTable
from portal.solo.models import Attempt, Best, LastTen
from portal.solo.queries.boards import rank_ranges
from portal.solo.queries.daily import may_open

RANK = Column(
    "rank", "Position", "rank", classes="number rank", order_by="rank", lower_is_better=True
)


def best_scores_table(request: HttpRequest, filters: Filters, board: QuerySet[Best]) -> DataTable:
    game, ranges = filters.game, rank_ranges(filters.game)
    columns = [
        Column("score", "Score", "score", link=_replay_url, classes=NUMBER, order_by="score"),
        Column("title", "Rank", "title", order_by="score", csv_only="sort" not in request.GET),
        *character_column(game, "played_as", order_by="played_as"),
        _attempts_column(
            "Attempts",
            filters,
            period=filters.cleaned_data["period"],
            character=filters.cleaned_data["character"],
        ),
        Column("date", "Date", "achieved_at", DAY, classes=WIDE_NUMBER, order_by="achieved_at"),
    ]
    table = _board_table(request, filters, "Best scores", columns, board)
    table.group_heading = lambda row: f"{row.title}: {ranges[row.title]}"
    return table


def last_ten_table(request: HttpRequest, filters: Filters, board: QuerySet[LastTen]) -> DataTable:
    columns = [
        Column("mean", "Mean", "mean", "{:z.1f}", classes=NUMBER, order_by="mean"),
        _attempts_column("Starts", filters),
        Column("abandoned", "Given up", "abandoned", classes=NUMBER, order_by="abandoned"),
        Column("date", "Latest", "achieved_at", DAY, classes=WIDE_NUMBER, order_by="achieved_at"),
    ]
    table = _board_table(request, filters, "The last ten starts", columns, board)
    table.group_heading = lambda row: "Fewer than ten starts" if row.provisional else None
    return table


def daily_table(request: HttpRequest, filters: Filters, board: QuerySet[Attempt]) -> DataTable:
    game, replay = filters.game, partial(attempt_replay_url, viewer=filters.viewer)
    columns = [
        Column("score", "Score", "score", link=replay, classes=NUMBER, order_by="score"),
        Column(
            "title",
            "Rank",
            lambda row: game.solo_title(row.score),
            classes="wide-only",
            order_by="score",
        ),
        Column("streak", "Streak", "streak", classes=NUMBER, order_by="streak"),
        Column(
            "time",
            "Finished",
            "achieved_at",
            "{:%H:%M}",
            classes=WIDE_NUMBER,
            order_by="achieved_at",
        ),
    ]
    return _board_table(request, filters, "The day's board", columns, board)


def attempt_replay_url(attempt: Attempt, viewer: Player | None) -> str | None:
    """Return the URL of the attempt's replay, or None while the viewer may not open it."""
    return _replay_url(attempt) if may_open(attempt, viewer) else None


def _board_table(
    request: HttpRequest, filters: Filters, title: str, columns: list[Column], board: QuerySet[Any]
) -> DataTable:
    return DataTable(
        request,
        "board",
        title,
        [RANK, player_column(filters.game, order_by="player__name"), *columns],
        board,
        row_classes=lambda row: "highlight" if row.player == filters.viewer else "",
    )


def _attempts_column(heading: str, filters: Filters, **chosen: str) -> Column:
    """Return a column of attempt counts, each linked to those games."""

    def games(row: Best) -> str:
        return games_url(
            filters.game, player=row.player.handle, seats=1, edition=row.edition, **chosen
        )

    return Column("attempts", heading, "attempts", link=games, classes=NUMBER, order_by="attempts")


def _replay_url(row: Any) -> str:
    return reverse("replay", args=[row.record.public_id])
