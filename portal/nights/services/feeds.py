"""The secret addresses of calendars."""

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.core.exceptions import Forbidden
from portal.nights.models import Feed


def feed_for(player: Player, club: Club | None = None) -> Feed:
    """The player's own feed, or theirs of one club. It is made if there is none."""
    if club and not club.has_member(player):
        raise Forbidden(f"Only a member of {club} can do that.", "not_member")
    return Feed.objects.get_or_create(player=player, club=club)[0]


def revoke(player: Player, public_id: str) -> None:
    player.feeds.filter(public_id=public_id).delete()
