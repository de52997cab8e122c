"""Starting and ending holidays, within a yearly allowance of days."""

import math
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Holiday, Player
from portal.core.exceptions import Conflict, Refusal

DAY = timedelta(days=1)
DAYS_A_YEAR = 21


def holiday_days_left(player: Player) -> int:
    """The allowance minus the days taken in the last 365. Part of a day counts as a whole day."""
    taken = Holiday.objects.filter(player=player, end__gt=timezone.now() - 365 * DAY)
    return DAYS_A_YEAR - sum(math.ceil((each.end - each.start) / DAY) for each in taken)


@transaction.atomic
def start_holiday(player: Player, days: int) -> None:
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if Holiday.objects.current().filter(player=player).exists():
        raise Conflict("You are on holiday already.")
    left = holiday_days_left(player)
    if not 1 <= days <= left:
        raise Refusal(f"You have {left} of your {DAYS_A_YEAR} holiday days left.")
    now = timezone.now()
    Holiday.objects.create(player=player, start=now, end=now + days * DAY)


def end_holiday(player: Player) -> None:
    Holiday.objects.current().filter(player=player).update(end=timezone.now())
