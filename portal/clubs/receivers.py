from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.signals import players_merging


@receiver(players_merging)
def inherit_memberships(old: Player, new: Player, **kwargs: Any) -> None:
    for membership in old.memberships.all():
        new.memberships.get_or_create(
            club=membership.club, defaults={"joined_at": membership.joined_at}
        )
