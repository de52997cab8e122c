"""Takes requests for reviews, and works through them a second at a time.

The database is the queue. Accounts take turns, people's seats come before bots' seats, and no
work starts while a person's table waits for a worker to move its bots.
"""

import logging

from django.db import transaction
from django.db.models import F, Max, OuterRef, QuerySet, Subquery
from django.utils import timezone

from bots import analysis
from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.tasks.leases import Lease, background_slots
from portal.core.tasks.processes import run_in_subprocess
from portal.matches.services import bot_queue
from portal.records.models import Placing, Record
from portal.review.models import Review, SeatReview
from portal.review.queries.games import played_game
from portal.review.queries.reviews import review_of
from portal.review.replaying import Progress, Unavailable
from portal.review.services.access import student
from portal.review.services.puzzles import set_puzzles
from portal.review.signals import review_requested

logger = logging.getLogger(__name__)

TIME_SLICE = 1.0
"""Seconds of work after which a review gives way."""
TIMEOUT = 60
MOST_FAILURES = 3
BROKE_DOWN = "The review broke down. The site's log has the details."
SEATS_CONSIDERED = 20
"""How far down the queue a worker looks for a seat that no other worker has."""


@transaction.atomic
def request_review(record: Record, player: Player | None) -> None:
    """Queue the game's review. Asking again changes nothing, unless the review broke down."""
    if not review_of(record).can_be_asked_for:
        return
    requester = student(record, player)
    # Anyone can become a new visitor, so visitors are counted by their address.
    ratelimit.REVIEWS.spend(requester.pk if requester.user_id else None)
    review, is_new = Review.objects.get_or_create(
        record=record, defaults={"requester": requester, "version": analysis.VERSION}
    )
    if is_new:
        SeatReview.objects.bulk_create(
            SeatReview(review=review, seat=placing.seat, priority=_priority(placing, requester))
            for placing in record.placings.all()
        )
    broken = Review.objects.filter(pk=review.pk, failures__gte=MOST_FAILURES)
    broken.update(status=Review.Status.PENDING, reason="", failures=0)
    review_requested.send(Review, review=review)


def pending_seats() -> QuerySet[SeatReview]:
    """The seats that are still to be judged, in the order to serve them."""
    theirs = Review.objects.filter(requester=OuterRef("review__requester")).values("requester")
    served = Subquery(theirs.annotate(latest=Max("worked_at")).values("latest"))
    seats: QuerySet[SeatReview] = SeatReview.objects.filter(
        review__status=Review.Status.PENDING, done=False
    )
    return seats.order_by("priority", served.asc(nulls_first=True), "review__requested_at", "seat")


def judge_next() -> bool:
    """Work on the next seat for one time slice. False if there is none, or it must wait."""
    waiting = list(pending_seats().values_list("pk", flat=True)[:SEATS_CONSIDERED])
    if not waiting or bot_queue.someone_waits_for_a_worker():
        return False
    if (slot := background_slots.acquire(watched=True)) is None:
        return False
    try:
        return any(_judge_unless_taken(pk) for pk in waiting)
    finally:
        slot.release()


def _priority(placing: Placing, requester: Player) -> int:
    if placing.player_id == requester.pk:
        return SeatReview.Priority.REQUESTER
    return SeatReview.Priority.BOT if placing.is_bot else SeatReview.Priority.PERSON


def _judge_unless_taken(pk: int) -> bool:
    lease = Lease(f"review.{pk}")
    if not lease.acquire():
        return False
    try:
        seats = SeatReview.objects.filter(pk=pk, done=False).select_related("review__record")
        if seat := seats.first():
            _judge(seat)
    finally:
        lease.release()
    return True


def _judge(seat: SeatReview) -> None:
    review = Review.objects.filter(pk=seat.review_id, status=Review.Status.PENDING)
    review.update(worked_at=timezone.now())
    try:
        game = played_game(seat.review.record)
        progress = run_in_subprocess(
            game.judge, seat.seat, seat.decisions, TIME_SLICE, timeout=TIMEOUT
        )
    except Unavailable as error:
        review.update(status=Review.Status.UNAVAILABLE, reason=error.detail, failures=0)
    except Exception:  # A process may be killed, and an edition's values may break anything.
        logger.exception("The review of record %s failed", seat.review.record.public_id)
        review.update(failures=F("failures") + 1)
        given_up = review.filter(failures__gte=MOST_FAILURES)
        given_up.update(status=Review.Status.UNAVAILABLE, reason=BROKE_DOWN)
    else:
        _store(seat, progress)


@transaction.atomic
def _store(seat: SeatReview, progress: Progress) -> None:
    """Store the work, unless another worker has stored the same work first."""
    review = Review.objects.select_for_update(no_key=True).filter(pk=seat.review_id).first()
    unchanged = SeatReview.objects.filter(pk=seat.pk, judged=seat.judged, done=False)
    if review is None or review.status != Review.Status.PENDING or not unchanged.exists():
        return
    seat.decisions, seat.judged = progress.decisions, len(progress.decisions)
    seat.total = progress.total
    if summary := progress.summary:
        for name in ("expected", "score", "points_lost", "luck", "costliest"):
            setattr(seat, name, summary[name])
        seat.losses = [(d["round"], d["kind"], d["loss"]) for d in seat.decisions if d["loss"]]
        seat.done = True
        set_puzzles(seat)
    seat.save()
    review.failures = 0
    if not review.seats.filter(done=False).exists():
        review.status = Review.Status.READY
    review.save()
