"""Columns and links that the tables of several pages use."""

from operator import attrgetter

from django.urls import reverse
from django.utils.html import format_html

from games import AnyGame
from portal.accounts.models import Player
from portal.listings.tables import Column
from portal.listings.wording import ordinal

NUMBER = "number"
WIDE_NUMBER = "number wide-only"
"""The CSS classes of a numeric column that narrow screens hide."""
DAY = "{0.day} {0:%b %Y}"


def reverse_with_query(route: str, *args: str, **query: object) -> str:
    """Reverse a route and add a query string, leaving out parameters that are None or empty."""
    given = {name: str(value) for name, value in query.items() if value not in (None, "")}
    return reverse(route, args=args, query=given)


def games_url(game: AnyGame, **query: object) -> str:
    """Return the URL of the game history, with these filters."""
    return reverse_with_query("records", game=game.name, **query)


def player_link(player: Player, game: AnyGame | None = None) -> str:
    url = player.get_absolute_url() + (f"?game={game.name}" if game else "")
    is_program = player.is_bot and not player.level
    badge = format_html(' <span class="badge">{}</span>', "bot") if is_program else ""
    return format_html('<a href="{}">{}</a>{}', url, player, badge)


def player_column(game: AnyGame | None, heading: str = "Player", order_by: str = "") -> Column:
    return Column(
        "player",
        heading,
        "player.name",
        render=lambda row: player_link(row.player, game),
        order_by=order_by,
    )


def character_column(
    game: AnyGame, field: str, *, order_by: str = "", classes: str = ""
) -> list[Column]:
    """Return a list of one column, or an empty list if the game has no characters."""
    labels, read = {each.id: each.label for each in game.characters}, attrgetter(field)
    column = Column(
        "character",
        "Character",
        lambda row: labels.get(read(row), read(row) or None),
        order_by=order_by,
        classes=classes,
    )
    return [column] if labels else []


def place_column(field: str, order_by: str = "") -> Column:
    read = attrgetter(field)
    return Column(
        "place",
        "Place",
        read,
        render=lambda row: ordinal(read(row)),
        classes=NUMBER,
        order_by=order_by,
        lower_is_better=True,
    )
