from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import account_closing, personal_data_requested
from portal.social import services
from portal.social.queries import privacy_of


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    return {
        "blocked": rows_of(player.blocks.all(), "created_at", player="blocked__name"),
        "following": rows_of(player.follows.all(), "created_at", player="followed__name"),
        "privacy": {"online_to": privacy_of(player).online_to},
    }


@receiver(account_closing)
def forget_player(player: Player, **kwargs: Any) -> None:
    services.forget(player)
