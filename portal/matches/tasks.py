import time
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import Holiday
from portal.celery import app
from portal.hosting.hints import hint
from portal.hosting.sweeps import sweeper
from portal.matches import leaving, reminders
from portal.matches.bot_turns import play_one_plan
from portal.matches.broadcast import SILENT_AFTER
from portal.matches.models import Match, Seat, Step, Watcher
from portal.matches.uptime import note_uptime, site_time

BOT_SHIFT = 1.0
"""Seconds after which a table's bots go to the back of the queue."""
BOTS_OVERDUE = timedelta(seconds=8)
KEEP_STEPS = timedelta(days=14)
"""After the end. The record's replay has them for good."""


@app.task
def play_bots(match_id: int) -> None:
    end = time.monotonic() + BOT_SHIFT
    while play_one_plan(match_id):
        if time.monotonic() > end:
            return hint(play_bots, match_id)
    return None


@app.task
def check_clocks(match_id: int) -> None:
    leaving.check_clocks(match_id)


@app.task
def email_turns(user_id: int) -> None:
    reminders.email_turns(user_id)


@app.task
def clear_if_abandoned(match_id: int) -> None:
    leaving.clear_if_abandoned(match_id)


@sweeper(every=0)
def find_expired_clocks() -> None:
    note_uptime()
    for pk in set(Seat.objects.filter(deadline__lte=site_time()).values_list("match", flat=True)):
        hint(check_clocks, pk)


@sweeper(every=0)
def find_overdue_bots() -> None:
    now = timezone.now()
    overdue = Match.objects.filter(bots_called__lt=now - BOTS_OVERDUE)
    for pk in overdue.values_list("pk", flat=True):
        if overdue.filter(pk=pk).update(bots_called=now):
            hint(play_bots, pk)


@sweeper(every=10)
def find_holidays_begun_or_ended() -> None:
    resting = Q(player__in=Holiday.objects.current().values("player"))
    running = Q(deadline__isnull=False)
    seats = reminders.waited_turns().filter(match__paused=False)
    wrong = seats.filter((resting & running) | (~resting & ~running))
    for pk in set(wrong.values_list("match", flat=True)):
        hint(check_clocks, pk)


@sweeper(every=60)
def call_people_back() -> None:
    reminders.remind_of_low_clocks()
    if settings.HAS_MAIL_SERVER:
        for pk in reminders.users_owed_an_email().values_list("pk", flat=True):
            hint(email_turns, pk)


@sweeper(every=600)
def clear_away() -> None:
    now = timezone.now()
    unfilled = Q(status=Match.Status.WAITING, updated_at__lt=now - leaving.UNFILLED_LIVE_AFTER)
    idle = Q(clock_kind="", updated_at__lt=now - leaving.ABANDONED_AFTER)
    for pk in Match.objects.under_way().filter(unfilled | idle).values_list("pk", flat=True):
        hint(clear_if_abandoned, pk)
    Watcher.objects.filter(seen_at__lt=now - SILENT_AFTER).delete()
    ended = Match.objects.filter(updated_at__range=(now - 2 * KEEP_STEPS, now - KEEP_STEPS))
    Step.objects.filter(match__in=ended.filter(status=Match.Status.FINISHED)).delete()
