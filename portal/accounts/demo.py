"""Identifies the players that `rosarium demo` creates."""

from django.db.models import QuerySet

from portal.accounts.models import Player

HANDLE_PREFIX = "demo:"
"""Starts every demonstration player's handle. A real account's name cannot contain a colon."""


def is_demo(player: Player) -> bool:
    return player.handle.startswith(HANDLE_PREFIX)


def demo_players() -> QuerySet[Player]:
    players: QuerySet[Player] = Player.objects.filter(handle__startswith=HANDLE_PREFIX)
    return players
