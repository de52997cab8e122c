from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import account_closing, personal_data_requested, players_merging
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.review.models import Retry, SeatReview
from portal.review.signals import review_requested
from portal.review.tasks import judge_decisions


@receiver(review_requested)
def start_judging(**kwargs: Any) -> None:
    enqueue_on_commit(judge_decisions)


@receiver(players_merging)
def move_puzzles_and_reviews(old: Player, new: Player, **kwargs: Any) -> None:
    old.puzzles.update(player=new)
    old.reviews.update(requester=new)


@receiver(account_closing)
def forget_puzzles_and_requests(player: Player, **kwargs: Any) -> None:
    """A review stays with its game, which the other players keep."""
    player.puzzles.all().delete()
    player.reviews.update(requester=None)


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    return {
        "reviews_requested": rows_of(
            player.reviews.all(), "status", "requested_at", record="record__public_id"
        ),
        "points_lost": rows_of(
            SeatReview.objects.played_by(player),
            *("seat", "points_lost", "luck"),
            record="review__record__public_id",
        ),
        "puzzles": rows_of(
            player.puzzles.all(),
            *("at", "loss", "tried_at", "solved_at"),
            record="seat_review__review__record__public_id",
        ),
        "retries": rows_of(
            Retry.objects.filter(match__maker=player),
            *("seat", "at"),
            table="match__public_id",
            record="record__public_id",
        ),
    }
