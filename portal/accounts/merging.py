from django.db import transaction

from portal.accounts.models import Player
from portal.accounts.signals import players_merging


@transaction.atomic
def merge_players(old: Player, new: Player) -> None:
    """Give a guest's or visitor's history to another player."""
    players_merging.send(Player, old=old, new=new)
    old.delete()
