"""Celery tasks for bots, clocks and reminders, and the periodic jobs that queue them."""

import time
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import Holiday
from portal.celery import app
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.core.tasks.periodic import periodic
from portal.matches.models import Match, Seat, Step, Watcher
from portal.matches.realtime.broadcast import WATCHER_EXPIRY
from portal.matches.services import bot_queue, leaving, reminders
from portal.matches.services.bot_turns import play_one_plan
from portal.matches.site_time import record_uptime, site_time

BOT_TIME_SLICE = 1.0
"""Seconds after which a table's bots go to the back of the queue."""
KEEP_STEPS = timedelta(days=14)
"""How long a finished match keeps its steps. The record's replay holds them permanently."""


@app.task
def play_bots(match_id: int | None = None) -> None:
    """Let the bots of the next table in `bot_queue` play for one time slice.

    `match_id` is ignored. It is accepted for messages that release 0.1.0 queued.
    """
    if bot_queue.serve_next(_play_time_slice):
        enqueue_on_commit(play_bots)


def _play_time_slice(match_id: int) -> bool:
    """Returns whether any bot was still due to move."""
    end = time.monotonic() + BOT_TIME_SLICE
    if not play_one_plan(match_id):
        return False
    if Match.objects.filter(bots_called__isnull=False).exclude(pk=match_id).exists():
        enqueue_on_commit(play_bots)  # Another worker may be free.
    while time.monotonic() < end and play_one_plan(match_id):
        pass
    return True


@app.task
def check_clocks(match_id: int) -> None:
    leaving.check_clocks(match_id)


@app.task
def announce_turns(match_id: int) -> None:
    reminders.announce_turns(match_id)


@app.task
def clear_if_abandoned(match_id: int) -> None:
    leaving.clear_if_abandoned(match_id)


@periodic(every=0)
def find_expired_clocks() -> None:
    record_uptime()
    for pk in set(Seat.objects.filter(deadline__lte=site_time()).values_list("match", flat=True)):
        enqueue_on_commit(check_clocks, pk)


@periodic(every=0)
def find_waiting_bots() -> None:
    if Match.objects.filter(bots_called__isnull=False).exists():
        enqueue_on_commit(play_bots)


@periodic(every=10)
def find_holidays_begun_or_ended() -> None:
    """Find clocks that run during their player's holiday, or are still stopped after it."""
    resting = Q(player__in=Holiday.objects.current().values("player"))
    running = Q(deadline__isnull=False)
    seats = reminders.pending_turns().filter(match__paused=False)
    wrong = seats.filter((resting & running) | (~resting & ~running))
    for pk in set(wrong.values_list("match", flat=True)):
        enqueue_on_commit(check_clocks, pk)


@periodic(every=0)
def find_unannounced_turns() -> None:
    for pk in set(reminders.unannounced_turns().values_list("match", flat=True)):
        enqueue_on_commit(announce_turns, pk)


@periodic(every=60)
def send_reminders() -> None:
    reminders.remind_of_low_clocks()


@periodic(every=600)
def clean_up() -> None:
    """End abandoned matches, and delete expired watchers and old steps."""
    now = timezone.now()
    unfilled = Q(status=Match.Status.WAITING, updated_at__lt=now - leaving.UNFILLED_LIVE_AFTER)
    idle = Q(clock_kind="", updated_at__lt=now - leaving.ABANDONED_AFTER)
    for pk in Match.objects.under_way().filter(unfilled | idle).values_list("pk", flat=True):
        enqueue_on_commit(clear_if_abandoned, pk)
    Watcher.objects.filter(seen_at__lt=now - WATCHER_EXPIRY).delete()
    ended = Match.objects.filter(updated_at__range=(now - 2 * KEEP_STEPS, now - KEEP_STEPS))
    Step.objects.filter(match__in=ended.filter(status=Match.Status.FINISHED)).delete()
