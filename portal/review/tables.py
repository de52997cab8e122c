"""The chart and tables of points lost, for a player's profile."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from portal.core.charts import LineChart, Series, bar_plot, with_plot
from portal.listings.columns import DAY, NUMBER, reverse_with_query
from portal.listings.tables import Column, DataTable
from portal.review.queries.progress import PointsLost, ReviewedGame, Share


def points_lost_context(request: HttpRequest, lost: PointsLost) -> dict[str, Any]:
    """The context for templates/review/_points_lost.html."""
    if not lost.games:
        return {}
    days = [DAY.format(timezone.localtime(each.played_at)) for each in lost.games]
    line = Series("Points lost", [each.points_lost for each in lost.games])
    return {
        "lost": lost,
        "lost_chart": len(days) > 1 and LineChart("Points lost in each game", days, [line]),
        "lost_games": _games_table(request, lost.games),
        "lost_shares": [
            _shares_table(request, "Round", lost.by_round()),
            _shares_table(request, "Action", lost.by_action()),
            _shares_table(request, "Character", lost.by_character()),
        ],
    }


def _games_table(request: HttpRequest, games: list[ReviewedGame]) -> DataTable:
    def review_url(row: ReviewedGame) -> str:
        return reverse_with_query("review", row.record, seat=row.seat)

    columns = [
        Column("date", "Date", "played_at", DAY, link=review_url),
        Column("lost", "Points lost", "points_lost", "{:.0f}", classes=NUMBER),
        Column("luck", "Luck", "luck", "{:+z.0f}", classes=NUMBER),
        Column("coached", "Coached", lambda row: "Yes" if row.coached else "No"),
    ]
    return DataTable(request, "lost", "Points lost in each game", columns, games[::-1])


def _shares_table(request: HttpRequest, heading: str, shares: list[Share]) -> DataTable:
    most = max((share.per_game for share in shares), default=0)

    def with_bar(row: Share) -> str:
        return with_plot(f"{row.per_game:.1f}", bar_plot(row.per_game, None, 0, most))

    columns = [
        Column("name", heading, "label"),
        Column("lost", "Lost a game", "per_game", render=with_bar, classes="number rate"),
    ]
    subject = heading.lower()
    return DataTable(request, f"lost-by-{subject}", f"By {subject}", columns, shares)
