from typing import Any

from django.db import transaction
from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.signals import players_merging
from portal.hosting.hints import hint
from portal.matches.broadcast import broadcast_table
from portal.matches.models import ChatLine, Match, Seat
from portal.matches.signals import table_changed
from portal.matches.table import Table
from portal.matches.tasks import play_bots


@receiver(table_changed)
def tell_watchers_and_bots(table: Table, **kwargs: Any) -> None:
    # A lambda, because Django reports a failure by the callback's name, which a partial lacks.
    transaction.on_commit(lambda: broadcast_table(table), robust=True)
    if table.wakes_bots:
        hint(play_bots, table.match.pk)


@receiver(players_merging)
def move_seats(old: Player, new: Player, **kwargs: Any) -> None:
    Seat.objects.filter(player=old).update(player=new)
    Match.objects.filter(maker=old).update(maker=new)
    ChatLine.objects.filter(author=old).update(author=new)
