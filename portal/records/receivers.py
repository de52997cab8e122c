from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.signals import players_merging
from portal.records.models import Placing, Record
from portal.records.signals import records_changed
from portal.refusals import Conflict


@receiver(players_merging)
def move_placings(old: Player, new: Player, **kwargs: Any) -> None:
    theirs = Record.objects.filter(placings__player=old)
    if theirs.filter(placings__player=new).exists():
        raise Conflict(f"{old} and {new} played in the same game, so they are not one person.")
    records = list(theirs)
    Placing.objects.filter(player=old).update(player=new, is_bot=new.is_bot)
    if records:
        records_changed.send(Record, records=records)
