from typing import Any

from django import template

from portal.accounts.identity import player_of
from portal.accounts.models import Player
from portal.social.queries import has_blocked, kept_apart, online_players

register = template.Library()


@register.inclusion_tag("social/_player_buttons.html", takes_context=True)
def player_buttons(context: template.RequestContext, player: Player, game: str) -> dict[str, Any]:
    """A profile's buttons: challenge to this game, follow, block and report."""
    me = player_of(context.request)
    return {
        "user": context.request.user,
        "player": player,
        "game": game,
        "is_me": player == me,
        "is_online": online_players(me).filter(pk=player.pk).exists(),
        "is_followed": player.followers.filter(follower=me).exists(),
        "is_blocked": me is not None and has_blocked(me, player),
        "is_apart": player.pk in kept_apart(me),
    }
