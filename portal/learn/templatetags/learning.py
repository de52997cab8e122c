"""Template tags by which the table, the record and the pages about a game show what teaches it."""

from typing import Any, cast

from django import template
from django.urls import reverse

from engine import JSON
from games import AnyGame
from portal.accounts.identity import player_of
from portal.learn.queries.guidance import guidance, lesson_position
from portal.learn.services import lessons
from portal.matches.models import Match

register = template.Library()


@register.inclusion_tag("learn/_table_scripts.html", takes_context=True)
def learning_scripts(context: template.RequestContext, match: Match) -> dict[str, Any]:
    """The guided game and the solo goals, for a table's page."""
    data = guidance(match, player_of(context.request))
    urls = {"url": reverse("table_guidance", args=[match.public_id]), "home": reverse("home")}
    return {"data": data | urls}


@register.inclusion_tag("learn/_lesson_button.html", takes_context=True)
def lesson_button(context: template.RequestContext, game: AnyGame) -> dict[str, Any]:
    """A form that starts the guided game, or returns to it."""
    is_begun = lessons.unfinished(player_of(context.request), game) is not None
    return {"game": game, "is_begun": is_begun}


@register.inclusion_tag("learn/_figure_assets.html")
def figure_assets(game: AnyGame, catalogue: JSON) -> dict[str, Any]:
    """The scripts and styles that draw a page's figures. Put it once in the `head`."""
    return {"game": game, "table": {"game": game.name, "catalogue": catalogue}}


@register.inclusion_tag("learn/_position.html", takes_context=True)
def position(
    context: template.Context, step: str, panels: str, after: int = 0, lit: bool = False
) -> dict[str, Any]:
    """Some panels of the table, `after` that many moves of a step of the guided game.

    With `lit`, the pieces that choose the script's next move are lit.
    """
    data_id = f"position-{step}-{after}"
    page_wide = cast("dict[str, set[str]]", context.render_context.dicts[0])
    on_page = page_wide.setdefault("positions", set())
    data = None if data_id in on_page else lesson_position(context["game"].name, step, after)
    on_page.add(data_id)
    return {"data": data, "data_id": data_id, "panels": panels, "lit": lit}
