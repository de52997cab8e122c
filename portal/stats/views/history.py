"""The searchable list of finished games."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import all_games
from portal.listings.tables import page_or_csv
from portal.stats.forms import HistoryFilters
from portal.stats.tables.history import history_table


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    filters = HistoryFilters(request)
    table = history_table(
        request, filters.game, filters.appearances(), of_one=bool(filters.subject)
    )
    context = {"filters": filters, "game": filters.game, "games": all_games(), "table": table}
    return page_or_csv(request, "stats/history.html", context)
