"""Reads a game's review."""

from dataclasses import dataclass, field

from engine import JSON
from portal.records.models import Record
from portal.review.models import Review, SeatReview
from portal.review.queries.games import names_in, played_game, require_unsealed
from portal.review.replaying import Unavailable
from portal.review.wording import worded


@dataclass(frozen=True, slots=True)
class ReviewState:
    """A game's review as it stands, whether or not anyone has asked for it."""

    status: str
    reason: str = ""
    """Why it is unavailable."""
    seats: list[SeatReview] = field(default_factory=list)
    can_be_asked_for: bool = False


def review_of(record: Record) -> ReviewState:
    """Raises Forbidden while the record is sealed."""
    require_unsealed(record)
    review = Review.objects.filter(record=record).first()
    if review is None:
        try:
            played_game(record)
        except Unavailable as error:
            return ReviewState(Review.Status.UNAVAILABLE, error.detail)
        return ReviewState(Review.Status.NONE, can_be_asked_for=True)
    if review.status == Review.Status.UNAVAILABLE:
        return ReviewState(review.status, review.reason, can_be_asked_for=review.failures > 0)
    review.record = record
    return ReviewState(review.status, seats=list(review.seats.all()))


def review_data(record: Record) -> JSON:
    """The review as the API gives it."""
    state, names = review_of(record), names_in(record)
    figures = ("seat", "done", "total", "expected", "score", "points_lost", "luck", "unexplained")
    seats = [
        {name: getattr(seat, name) for name in figures}
        | {
            "costliest": [seat.decisions[index]["at"] for index in seat.costliest],
            "decisions": [worded(each, names) for each in seat.decisions],
        }
        for seat in state.seats
    ]
    return {"status": state.status, "reason": state.reason or None, "seats": seats}
