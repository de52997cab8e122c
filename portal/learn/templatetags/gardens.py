"""Template tags that show a finished game's gardens, drawn in the browser by the table's code."""

from typing import Any

from django import template

from portal.learn.templatetags.learning import figure_assets
from portal.records.editions import load_catalogue
from portal.records.models import Record

register = template.Library()


@register.inclusion_tag("learn/_figure_assets.html")
def garden_assets(record: Record) -> dict[str, Any]:
    """Put this once in the `head` of a page. All its gardens must be of this record's edition."""
    if record.edition_id is None:
        return {}
    return figure_assets(record.rules, load_catalogue(record.game, record.edition_id))


@register.inclusion_tag("learn/_final_garden.html")
def final_garden(record: Record, seat: int, name: str) -> dict[str, Any]:
    """A seat's garden as the game ended. The record must have a replay."""
    return {"record": record, "seat": seat, "name": name}
