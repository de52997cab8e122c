from typing import Any

from django import template

from portal.accounts.identity import player_of
from portal.houseclub.queries import current_club, listings

register = template.Library()


@register.inclusion_tag("houseclub/leaders.html", takes_context=True)
def house_club(context: template.RequestContext) -> dict[str, Any]:
    """The home page's list of the club's competitions, with their leaders and a way in."""
    club, me = current_club(), player_of(context.request)
    return {
        "user": context["user"],
        "club": club,
        "listings": listings(club, me) if club else [],
        "is_member": bool(club and me and club.has_member(me)),
    }
