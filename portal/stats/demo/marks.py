"""How demonstration data is told from real data."""

from django.db.models import QuerySet

from portal.accounts.models import Player

HANDLE_PREFIX = "demo:"
"""No account's name holds a colon, so nobody else can have such a handle."""


def is_demo(player: Player) -> bool:
    return player.handle.startswith(HANDLE_PREFIX)


def demo_players() -> QuerySet[Player]:
    players: QuerySet[Player] = Player.objects.filter(handle__startswith=HANDLE_PREFIX)
    return players
