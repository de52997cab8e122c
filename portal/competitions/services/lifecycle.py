"""The single write path of a competition: lock it, run the action, then do the work that is due.

What is due is read from the database under the lock, so running it twice is harmless. One
transaction does one batch of that work, and `advance` goes through the remaining batches.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.services.membership import require_organiser
from portal.competitions.models import Competition, Nudge
from portal.competitions.services.steps import backlog, reminders, starting
from portal.competitions.services.steps.batches import Batch
from portal.competitions.services.steps.downtime import allow_for_downtime
from portal.competitions.services.steps.fixtures import collect
from portal.core.batches import let_others_write
from portal.core.exceptions import Conflict

BATCHES_IN_A_TASK = 30
BATCHES_IN_A_REQUEST = 6
MOST_COLLECTED = 25
"""The most results that one transaction takes in. The periodic task queues the rest."""
LEASE = timedelta(seconds=15)
"""How long other tasks keep off a backlog after each batch, in case this task has died."""
BOTS_RETRY = timedelta(seconds=10)
"""How soon to try again to start games among bots that the rate limit held back."""


@contextmanager
def locked(competition: Competition) -> Iterator[None]:
    """Reload `competition` under its row lock. On exit, do the work that is due and save it."""
    with _transaction(competition, Batch()):
        yield


@contextmanager
def locked_for_organiser(competition: Competition, actor: Player | None) -> Iterator[None]:
    """As `locked`, but first refuse anyone who is not an organiser of the club."""
    require_organiser(competition.club, actor)
    with locked(competition):
        yield


def advance(competition: Competition, batches: int = BATCHES_IN_A_TASK) -> None:
    """Do the work that is due, in at most `batches` transactions. A later task does any more.

    Between transactions it holds a lease, so that two tasks never work on one backlog together.
    """
    batch, lease = Batch(), None
    for left in reversed(range(batches)):
        with _transaction(competition, batch, lease, will_go_on=left > 0) as is_free:
            pass
        lease = competition.busy_until
        if not (is_free and lease):
            return
        batch = batch.next()
        let_others_write()


def continue_briefly(competition: Competition) -> None:
    """Do a few more batches within the request, so that a club of usual size never waits."""
    if competition.due_at and competition.due_at <= timezone.now():
        let_others_write()
        advance(competition, BATCHES_IN_A_REQUEST)


def require_running(competition: Competition) -> None:
    if not competition.is_running:
        reason = "has not begun" if competition.is_open else "is over"
        raise Conflict(f"{competition} {reason}.", "not_running")


def require_open(competition: Competition) -> None:
    if not competition.is_open:
        reason = "has begun" if competition.is_running else "is over"
        raise Conflict(f"{competition} {reason}.", "not_open")


@contextmanager
def _transaction(
    competition: Competition,
    batch: Batch,
    own_lease: datetime | None = None,
    *,
    will_go_on: bool = False,
) -> Iterator[bool]:
    """Yields False if another task holds the lease, in which case the backlog is left to it."""
    with transaction.atomic():
        competition.refresh_from_db(
            from_queryset=Competition.objects.select_for_update(no_key=True)
        )
        lease = competition.busy_until
        is_free = lease is None or lease == own_lease or lease <= timezone.now()
        allow_for_downtime(competition)
        _collect_results(competition)
        yield is_free
        if is_free:
            _catch_up(competition, batch)
            now = timezone.now()
            competition.busy_until = now + LEASE if batch.has_more and will_go_on else None
            backlog_due = competition.busy_until or now
            competition.due_at = backlog_due if batch.has_more else _next_due(competition)
        competition.version += 1
        competition.save()


def _collect_results(competition: Competition) -> None:
    """Take in the results of the fixtures that a `Nudge` has queued."""
    waiting = Nudge.objects.filter(fixture__competition=competition)
    nudges = dict(waiting.order_by("pk").values_list("pk", "fixture")[:MOST_COLLECTED])
    nudged = competition.fixtures.filter(pk__in=nudges.values())
    for fixture in nudged.listed().order_by("record_id", "pk"):
        collect(competition, fixture)
    Nudge.objects.filter(pk__in=nudges).delete()
    if nudges:
        competition.format.on_results_collected()


def _catch_up(competition: Competition, batch: Batch) -> None:
    """Do one batch of whatever is due in the competition's present state."""
    was_finished = competition.status == Competition.Status.FINISHED
    if competition.is_open:
        starting.prepare(competition)
    if competition.status == Competition.Status.CANCELLED:
        backlog.call_off(competition, batch)
        competition.format.wind_up(batch)
    if competition.is_running:
        backlog.set_clocks(competition, batch)
        backlog.bring_back(competition, batch)
        if competition.paused_at:
            competition.format.plan(batch)
    if competition.is_running and not (competition.paused_at or batch.has_more):
        backlog.settle_overdue_games(competition, batch)
        reminders.remind(competition)
        competition.format.play(batch)
    competition.format.store_ranks(was_finished=was_finished)


def _next_due(competition: Competition) -> datetime | None:
    """When the competition next needs a task, if nobody acts before then."""
    if competition.is_open:
        opens = None if competition.check_in_announced else competition.check_in_opens
        return opens or competition.starts_at
    if competition.is_over or competition.paused_at:
        return None
    times = [
        reminders.next_reminder(competition),
        competition.fixtures.pending().aggregate(first=Min("deadline"))["first"],
        competition.rounds.filter(started=False).aggregate(first=Min("starts_at"))["first"],
        *competition.format.due_times(),
    ]
    if backlog.waiting_to_start(competition).exists():
        times.append(timezone.now() + BOTS_RETRY)
    return min(filter(None, times), default=None)
