"""The parts of other apps' pages that help a player find a game."""

from typing import Any

from django import template

from portal.accounts.identity import player_of
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.matches.models import Match
from portal.matches.time_controls import DAY, HOUR, MINUTE
from portal.seeks import queries
from portal.seeks.habits import habits_of

register = template.Library()

OFFERED = 3


@register.inclusion_tag("seeks/_open_games.html", takes_context=True)
def open_games(
    context: template.RequestContext, club: Club | None = None, shown: int = 3, own: bool = True
) -> dict[str, Any]:
    """Up to `shown` open tables and as many requests, of the site or of one club.

    With `own`, the user's own requests come first.
    """
    me = player_of(context.request)
    tables = list(queries.open_tables(me, club)[: shown + 1])
    seeks = list(queries.open_seeks(me, club)[: shown + 1])
    return {
        "user": context.request.user,
        "mine": queries.own_seeks(me).standing() if own and me else [],
        "tables": tables[:shown],
        "seeks": seeks[:shown],
        "has_more": max(len(tables), len(seeks)) > shown,
    }


@register.inclusion_tag("seeks/_games_like.html", takes_context=True)
def games_like(context: template.RequestContext, match: Match) -> dict[str, Any]:
    """Offers the maker of a table the tables and requests that are waiting for the same game."""
    me = player_of(context.request)
    if not queries.waits_alone(match, me):
        return {}
    return {
        "match": match,
        "tables": queries.tables_like(match, me)[:OFFERED],
        "seeks": queries.seeks_like(match, me)[:OFFERED],
    }


@register.inclusion_tag("seeks/_habits.html")
def playing_habits(player: Player) -> dict[str, Any]:
    return {"habits": habits_of(player)}


@register.filter
def roughly(seconds: float) -> str:
    """A duration in the largest unit of which it has at least two, such as "90 minutes"."""
    units = ((DAY, "days"), (HOUR, "hours"), (MINUTE, "minutes"), (1, "seconds"))
    return next((f"{seconds / n:.0f} {unit}" for n, unit in units if seconds >= 2 * n), "a second")
