from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.signals import account_closing, players_merging


@receiver(players_merging)
def move_aliases(old: Player, new: Player, **kwargs: Any) -> None:
    old.aliases.update(player=new)


@receiver(account_closing)
def forget_aliases(player: Player, **kwargs: Any) -> None:
    player.aliases.all().delete()
