from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import account_closing, personal_data_requested, players_merging
from portal.clubs.models import LogEntry, Merge
from portal.clubs.services.closing import leave_all_clubs


@receiver(players_merging)
def inherit_memberships(old: Player, new: Player, **kwargs: Any) -> None:
    for membership in old.memberships.all():
        new.memberships.get_or_create(
            club=membership.club, defaults={"joined_at": membership.joined_at}
        )
    Merge.objects.filter(into=old).update(into=new)
    LogEntry.objects.filter(player=old).update(player=new)


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    about_them = LogEntry.objects.filter(player=player)
    return {
        "bans": rows_of(player.bans.all(), "reason", "banned_at", club="club__name"),
        "club_log": rows_of(about_them, "action", "reason", "at", club="club__name"),
    }


@receiver(account_closing)
def leave_clubs(player: Player, **kwargs: Any) -> None:
    leave_all_clubs(player)
