from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from portal.accounts.models import Player, User
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import (
    account_closing,
    personal_data_requested,
    players_merging,
    suspended_user_refused,
)
from portal.core.exceptions import Forbidden
from portal.moderation.models import Report, Sanction
from portal.moderation.services import sanctions
from portal.social.signals import about_to_speak


@receiver(about_to_speak)
def refuse_the_silenced(player: Player, **kwargs: Any) -> None:
    if why := sanctions.explain(player, Sanction.Kind.SILENCE):
        raise Forbidden(why, "silenced")


@receiver(suspended_user_refused)
def say_why_suspended(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if why := sanctions.explain(user.player, Sanction.Kind.SUSPENSION):
        messages.error(request, why)


@receiver(players_merging)
def move_reports(old: Player, new: Player, **kwargs: Any) -> None:
    """A visitor's line of chat can be reported, and the report follows them into their account."""
    Report.objects.filter(player=old).update(player=new)


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    """Reports about the player are left out, since they would give away who made them."""
    return {
        "reports_made": rows_of(
            player.complaints.all(),
            *("category", "text", "created_at", "closed_at"),
            player="player__name",
            table="match__public_id",
        ),
        "sanctions": rows_of(
            player.sanctions.all(),
            *("kind", "reason", "created_at", "until", "ended_at", "lift_reason"),
        ),
    }


@receiver(account_closing)
def forget_player(player: Player, **kwargs: Any) -> None:
    Report.objects.filter(Q(reporter=player) | Q(player=player)).delete()
    player.sanctions.all().delete()
