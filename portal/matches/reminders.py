"""Calling people back to turn-based games."""

import logging
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from portal.accounts.identity import AWAY_AFTER
from portal.accounts.models import User
from portal.accounts.notices import notify, send_email, site_link
from portal.matches.clocks import time_left
from portal.matches.models import Match, Seat
from portal.matches.time_controls import DAY, HOUR, ClockKind
from portal.matches.uptime import site_time

logger = logging.getLogger(__name__)


def users_owed_an_email() -> QuerySet[User]:
    """Those who are away and have a turn that they have not been told of."""
    now = timezone.now()
    each = Q(turn_emails=User.TurnEmails.EACH) & ~Q(last_turn_email__gt=now - AWAY_AFTER)
    daily = Q(turn_emails=User.TurnEmails.DAILY) & ~Q(last_turn_email__gt=now - timedelta(days=1))
    waited_for = User.objects.filter(
        player__in=waited_turns().filter(emailed=False).values("player")
    )
    return waited_for.filter(each | daily).exclude(last_seen__gt=now - AWAY_AFTER)


def email_turns(user_id: int) -> None:
    # Moving the time is the claim, which only one of two workers can make.
    if not users_owed_an_email().filter(pk=user_id).update(last_turn_email=timezone.now()):
        return
    user = User.objects.get(pk=user_id)
    seats = list(waited_turns().filter(player=user.player).select_related("match"))
    lines = [f"{seat.match}: {site_link(seat.match.get_absolute_url())}" for seat in seats]
    try:
        send_email(user, "It is your turn", "\n".join(["These games wait for you:", "", *lines]))
    except OSError as error:
        logger.warning("A turn email will be tried again later: %r", error)
        return
    waited_turns().filter(pk__in=[seat.pk for seat in seats]).update(emailed=True)


def remind_of_low_clocks() -> None:
    """Once a turn, when a day or a third of the bank is left, whichever is less."""
    now = site_time()
    low = waited_turns().filter(reminded=False, deadline__lt=Least(F("match__bank") / 3, DAY) + now)
    for seat in low.select_related("match", "player"):
        if Seat.objects.filter(pk=seat.pk, reminded=False).update(reminded=True) and seat.player:
            hours = max(1, round(time_left(seat, now) / HOUR))
            text = f"You have about {hours} h left to move in {seat.match.rules.title}."
            notify([seat.player], text, seat.match.get_absolute_url())


def waited_turns() -> QuerySet[Seat]:
    return Seat.objects.filter(
        waited=True, match__status=Match.Status.PLAYING, match__clock_kind=ClockKind.DAYS
    )
