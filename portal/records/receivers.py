from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.signals import players_merging, players_separated
from portal.core.exceptions import Conflict
from portal.records.models import Placing, Record
from portal.records.signals import records_changed


@receiver(players_merging)
def move_placings(old: Player, new: Player, **kwargs: Any) -> None:
    """Move a merged player's placings. Raises Conflict if the two players met in a game."""
    theirs = Record.objects.filter(placings__player=old)
    if theirs.filter(placings__player=new).exists():
        raise Conflict(f"{old} and {new} played in the same game, so they are not one person.")
    records = list(theirs)
    Placing.objects.filter(player=old).update(player=new, is_bot=new.is_bot)
    if records:
        records_changed.send(Record, records=records)


@receiver(players_separated)
def recount_a_restored_guest(old: Player, **kwargs: Any) -> None:
    old.placings.update(is_bot=False)
    if records := list(Record.objects.filter(placings__player=old)):
        records_changed.send(Record, records=records)
