"""The table of games, used by the history, profile and head-to-head pages."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import HttpRequest

from games import AnyGame
from portal.listings.columns import DAY, NUMBER, character_column, place_column, player_column
from portal.listings.tables import Column, DataTable
from portal.stats.models import Appearance
from portal.stats.queries.history import HistoryRow, history_rows


def history_table(
    request: HttpRequest,
    game: AnyGame,
    rows: QuerySet[Appearance] | Sequence[HistoryRow],
    *,
    of_one: bool,
    name: str = "games",
    title: str = "Games",
) -> DataTable:
    """Build a table with a row for each seat. `of_one` means that they are all one player's.

    The list of everybody's games sorts only by date and score, which are indexed.
    """
    character, place, rivals = ("character", "place", "seats") if of_one else ("", "", "")
    columns = [
        Column(
            "date",
            "Date",
            "seat.played_at",
            render=lambda row: DAY.format(row.record.played_on),
            link=_record,
            classes="nowrap",
            order_by="played_at",
        ),
        *([] if of_one else [player_column(game)]),
        place_column("place", place),
        Column("score", "Score", "seat.score", classes=NUMBER, order_by="score"),
        *character_column(game, "seat.character", order_by=character),
        Column("rivals", "Against", _rivals, order_by=rivals, classes="names"),
        Column("record", "Record", "record.public_id", csv_only=True),
    ]
    return DataTable(request, name, title, columns, rows, history_rows)


def _record(row: HistoryRow) -> str:
    return row.record.get_absolute_url()


def _rivals(row: HistoryRow) -> str:
    names = ", ".join(map(str, row.rivals)) or "Solo"
    return f"{names} (left the game)" if row.seat.left else names
