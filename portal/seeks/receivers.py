from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import account_closing, personal_data_requested
from portal.clubs.models import Membership
from portal.seeks.models import GAME_TERMS, Seek
from portal.seeks.services import tables
from portal.social.signals import player_blocked


@receiver(player_blocked)
def separate_at_waiting_tables(blocker: Player, blocked: Player, **kwargs: Any) -> None:
    tables.separate(blocker, blocked)


@receiver(post_delete, sender=Membership)
def end_a_former_members_seeks(instance: Membership, **kwargs: Any) -> None:
    Seek.objects.filter(player=instance.player_id, club=instance.club_id).delete()


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    fields = [*GAME_TERMS, "min_rating", "max_rating", "keep", "created_at", "fulfilled"]
    return {"seeks": rows_of(player.seeks.all(), *fields, club="club__name")}


@receiver(account_closing)
def delete_seeks(player: Player, **kwargs: Any) -> None:
    player.seeks.all().delete()
