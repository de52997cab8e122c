"""How demonstration data is told from real data."""

from portal.accounts.models import Player

HANDLE_PREFIX = "demo:"
"""No account's name holds a colon, so nobody else can have such a handle."""


def is_demo(player: Player) -> bool:
    return player.handle.startswith(HANDLE_PREFIX)
