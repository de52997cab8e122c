from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import account_closing, personal_data_requested


@receiver(account_closing)
def forget_reminders(player: Player, **kwargs: Any) -> None:
    """Announcements are the club's, and stay under the anonymous name."""
    player.club_reminders.all().delete()


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    return {
        "announcements": rows_of(
            player.announcements.all(), "text", "posted_at", club="club__name"
        ),
        "club_reminders": rows_of(player.club_reminders.all(), "sent_at", club="club__name"),
    }
