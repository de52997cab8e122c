"""The countdown that a night's projector page shows."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from portal.accounts.models import Player
from portal.nights.models import Night
from portal.nights.services.locking import locked_to_run

USUAL_MINUTES, MOST_MINUTES = 90, 600


class TimerAction(models.TextChoices):
    START = "start"
    PAUSE = "pause"
    RESUME = "resume"
    CLEAR = "clear"


def set_timer(night: Night, actor: Player, *, action: str, minutes: int | None = None) -> None:
    """Start, pause, resume or clear it. Pausing or resuming twice changes nothing."""
    with locked_to_run(night, actor):
        now, ends_at, left = timezone.now(), night.timer_ends_at, night.timer_left
        if action == TimerAction.START:
            length = timedelta(minutes=minutes or USUAL_MINUTES)
            night.timer_ends_at, night.timer_left = now + length, None
        elif action == TimerAction.PAUSE and ends_at:
            night.timer_ends_at, night.timer_left = None, max(ends_at - now, timedelta(0))
        elif action == TimerAction.RESUME and left is not None:
            night.timer_ends_at, night.timer_left = now + left, None
        elif action == TimerAction.CLEAR:
            night.timer_ends_at = night.timer_left = None
        night.save()
