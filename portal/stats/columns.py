"""Columns that several pages' tables have."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any
from urllib.parse import urlencode

from django.utils.html import format_html

from engine.intervals import wilson
from games import AnyGame
from portal.accounts.models import Player
from portal.stats.charts import interval_plot
from portal.stats.counts import FEW_GAMES, Figures, Meetings
from portal.stats.tables import Column
from portal.stats.words import ordinal

Link = Callable[[Any], str | None]

NUMBER = "number"
WIDE_NUMBER = "number wide-only"
DAY = "{0.day} {0:%b %Y}"


def link_to(path: str, **query: object) -> str:
    return f"{path}?{urlencode({k: v for k, v in query.items() if v not in (None, '')})}"


def games_link(game: AnyGame, **query: object) -> str:
    return link_to("/records/", game=game.name, **query)


def player_link(player: Player, game: AnyGame | None = None) -> str:
    url = player.get_absolute_url() + (f"?game={game.name}" if game else "")
    is_program = player.is_bot and not player.level
    badge = format_html(' <span class="badge">{}</span>', "bot") if is_program else ""
    return format_html('<a href="{}">{}</a>{}', url, player, badge)


def player_column(game: AnyGame | None, heading: str = "Player", order: str = "") -> Column:
    return Column(
        "player",
        heading,
        "player.name",
        show=lambda row: player_link(row.player, game),
        order=order,
    )


def character_column(
    game: AnyGame, field: str, *, order: str = "", classes: str = ""
) -> list[Column]:
    """None for a game that has no characters."""
    labels, read = {each.id: each.label for each in game.characters}, attrgetter(field)
    column = Column(
        "character",
        "Character",
        lambda row: labels.get(read(row), read(row) or None),
        order=order,
        classes=classes,
    )
    return [column] if labels else []


def place_column(field: str, order: str = "") -> Column:
    read = attrgetter(field)
    return Column(
        "place",
        "Place",
        read,
        show=lambda row: ordinal(read(row)),
        classes=NUMBER,
        order=order,
        rising=True,
    )


def figure_columns(rows: Iterable[Any], games: Callable[..., str], *extra: Column) -> list[Column]:
    """For rows that have `figures`. `games(row, **filters)` gives the address of their games."""
    all_figures: list[Figures] = [row.figures for row in rows]
    top = max((max(each.high or 0, each.fair_share or 0) for each in all_figures), default=0)

    def win_rate(row: Any) -> str:
        each = row.figures
        plot = interval_plot(each.win_rate, each.low, each.high, each.fair_share, top)
        return _rate(games(row, place=1), each.win_rate, each.low, each.high, plot)

    count = Column("games", "Games", "figures.games", "{:,}", link=games, classes=NUMBER)
    wins = [
        Column("wins", "Wins", "figures.wins", csv_only=True),
        Column("win_rate", "Win rate", "figures.win_rate", show=win_rate, classes="number rate"),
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
    """For rows that have `meetings`."""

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
        Column("share", "Share", "meetings.share", show=share, classes="number rate"),
    ]


def doubt(games: int) -> str:
    """The class of a figure from this many games."""
    return "few" if games < FEW_GAMES else ""


def with_plot(figure: str, plot: str) -> str:
    return format_html('<span class="with-plot"><span>{}</span>{}</span>', figure, plot)


def _rate(url: str | None, share: float, low: float, high: float, plot: str) -> str:
    interval = f"{100 * low:.0f}\N{EN DASH}{high:.0%}"
    figure = format_html('<a href="{}">{}</a> <small>{}</small>', url, f"{share:.0%}", interval)
    return with_plot(figure, plot)
