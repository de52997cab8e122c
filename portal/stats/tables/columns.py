"""Columns of win rates, scores and head-to-head records."""

from collections.abc import Callable, Iterable
from typing import Any

from django.utils.html import format_html

from engine.intervals import wilson
from portal.core.charts import interval_plot, with_plot
from portal.listings.columns import NUMBER, WIDE_NUMBER
from portal.listings.tables import Column
from portal.stats.arithmetic import FEW_GAMES, Figures, Meetings

Link = Callable[[Any], str | None]


def figure_columns(rows: Iterable[Any], games: Callable[..., str], *extra: Column) -> list[Column]:
    """Return the standard columns for rows that have a `figures` attribute.

    `games(row, **filters)` must return the URL of the row's games.
    """
    all_figures: list[Figures] = [row.figures for row in rows]
    top = max((max(each.high or 0, each.fair_share or 0) for each in all_figures), default=0)

    def win_rate(row: Any) -> str:
        each = row.figures
        plot = interval_plot(each.win_rate, each.low, each.high, each.fair_share, top)
        return _rate(games(row, place=1), each.win_rate, each.low, each.high, plot)

    count = Column("games", "Games", "figures.games", "{:,}", link=games, classes=NUMBER)
    wins = [
        Column("wins", "Wins", "figures.wins", csv_only=True),
        Column("win_rate", "Win rate", "figures.win_rate", render=win_rate, classes="number rate"),
        Column("low", "Win rate, low", "figures.low", csv_only=True),
        Column("high", "Win rate, high", "figures.high", csv_only=True),
        Column("fair_share", "Fair share", "figures.fair_share", "{:.0%}", classes=NUMBER),
        Column(
            "above",
            "Wins above predicted",
            "figures.wins_above_predicted",
            "{:+z.1f}",
            classes=NUMBER,
        ),
    ]
    scores = [
        Column("mean_score", "Mean score", "figures.mean_score", "{:z.1f}", classes=NUMBER),
        Column("spread", "Spread", "figures.spread", "± {:.1f}", classes=NUMBER),
    ]
    return [count, *(wins if top else []), *scores, *extra]


def meeting_columns(games: Link) -> list[Column]:
    """Return the head-to-head columns for rows that have a `meetings` attribute."""

    def share(row: Any) -> str:
        met: Meetings = row.meetings
        low, high = wilson(met.ahead + met.level / 2, met.games)
        plot = interval_plot(met.share or 0, low, high, 0.5, 1)
        return _rate(games(row), met.share or 0, low, high, plot)

    return [
        Column("games", "Games", "meetings.games", "{:,}", link=games, classes=NUMBER),
        Column("ahead", "Ahead", "meetings.ahead", "{:,}", classes=NUMBER),
        Column("level", "Level", "meetings.level", "{:,}", classes=WIDE_NUMBER),
        Column("behind", "Behind", "meetings.behind", "{:,}", classes=NUMBER),
        Column("share", "Share", "meetings.share", render=share, classes="number rate"),
    ]


def few_games_class(games: int) -> str:
    """Return the CSS class that marks a figure as unreliable, if it has too few games."""
    return "few" if games < FEW_GAMES else ""


def _rate(url: str | None, share: float, low: float, high: float, plot: str) -> str:
    interval = f"{100 * low:.0f}\N{EN DASH}{high:.0%}"
    figure = format_html('<a href="{}">{}</a> <small>{}</small>', url, f"{share:.0%}", interval)
    return with_plot(figure, plot)
