from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import AnyGame, all_games
from portal.stats import columns as c
from portal.stats.history import HistoryFilters, Outing, outings
from portal.stats.models import Appearance
from portal.stats.tables import Column, Table, page_or_csv


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    filters = HistoryFilters(request)
    table = history_table(
        request, filters.game, filters.appearances(), of_one=bool(filters.subject)
    )
    context = {"filters": filters, "game": filters.game, "games": all_games(), "table": table}
    return page_or_csv(request, "stats/history.html", context)


def history_table(
    request: HttpRequest,
    game: AnyGame,
    rows: QuerySet[Appearance] | Sequence[Outing],
    *,
    of_one: bool,
    name: str = "games",
    title: str = "Games",
) -> Table:
    """Everyone's games sort only by date and score, for which there are indexes."""
    character, place, rivals = ("character", "place", "seats") if of_one else ("", "", "")
    columns = [
        Column(
            "date",
            "Date",
            "seat.played_at",
            c.DAY,
            link=_record,
            classes="nowrap",
            order="played_at",
        ),
        *([] if of_one else [c.player_column(game)]),
        c.place_column("place", place),
        Column("score", "Score", "seat.score", classes=c.NUMBER, order="score"),
        *c.character_column(game, "seat.character", order=character),
        Column("rivals", "Against", _rivals, order=rivals, classes="names"),
        Column("record", "Record", "record.public_id", csv_only=True),
    ]
    return Table(request, name, title, columns, rows, outings)


def _record(row: Outing) -> str:
    return row.record.get_absolute_url()


def _rivals(row: Outing) -> str:
    names = ", ".join(map(str, row.rivals)) or "Solo"
    return f"{names} (left the game)" if row.seat.left else names
