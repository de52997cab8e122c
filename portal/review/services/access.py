"""Who may have the site work on a finished game."""

from portal.accounts.models import Player
from portal.core.exceptions import Forbidden
from portal.records.models import Record


def may_study(record: Record, player: Player | None) -> bool:
    """An account may study any game that it can see, and a visitor only their own."""
    if player is None:
        return False
    return player.user_id is not None or record.placings.filter(player=player).exists()


def student(record: Record, player: Player | None) -> Player:
    """The player, or Forbidden unless they may study this game."""
    if player is None or not may_study(record, player):
        raise Forbidden("Sign in to study other people's games.")
    return player
