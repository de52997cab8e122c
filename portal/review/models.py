from typing import ClassVar

from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from engine import JSON
from portal.accounts.models import Player
from portal.ids import new_id
from portal.matches.models import Match
from portal.records.models import Record


class Review(models.Model):
    """The judgement of a finished game. It is made once, on request, and kept."""

    class Status(models.TextChoices):
        NONE = "none"  # Never stored: it is the status of a game that has no row here.
        PENDING = "pending"
        READY = "ready"
        UNAVAILABLE = "unavailable"

    record = models.OneToOneField(Record, models.CASCADE, primary_key=True)
    requester = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="reviews"
    )
    status = models.CharField(max_length=11, choices=Status, default=Status.PENDING, db_index=True)
    reason = models.TextField(blank=True, help_text="Why it is unavailable.")
    version = models.PositiveSmallIntegerField(help_text="Of `bots.analysis`.")
    requested_at = models.DateTimeField(default=timezone.now)
    worked_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveSmallIntegerField(default=0, help_text="Errors in a row.")

    def __str__(self) -> str:
        return f"Review of {self.record}"


class SeatReviewQuerySet(models.QuerySet["SeatReview"]):
    def played_by(self, player: Player) -> "SeatReviewQuerySet":
        """The finished reviews of seats that the player held from the first move to the last."""
        return self.filter(
            done=True,
            review__record__voided=False,
            review__record__retried=False,
            review__record__placings__player=player,
            review__record__placings__seat=F("seat"),
            review__record__placings__left=False,
            review__record__placings__substitute=False,
        )


class SeatReview(models.Model):
    """One seat's part of a review. Its figures are empty until it is `done`."""

    class Priority(models.IntegerChoices):
        REQUESTER = 0
        PERSON = 1
        BOT = 2

    review = models.ForeignKey(Review, models.CASCADE, related_name="seats", db_index=False)
    seat = models.PositiveSmallIntegerField()
    priority = models.PositiveSmallIntegerField(choices=Priority)
    decisions = models.JSONField(default=list, help_text="Each is an `analysis.Decision`.")
    judged = models.PositiveSmallIntegerField(default=0, help_text="The length of `decisions`.")
    total = models.PositiveSmallIntegerField(null=True, help_text="The decisions to be judged.")
    done = models.BooleanField(default=False)

    expected = models.FloatField(null=True, help_text="The final score, as seen at the start.")
    score = models.FloatField(null=True)
    points_lost = models.FloatField(null=True)
    luck = models.FloatField(null=True)
    costliest = models.JSONField(default=list, help_text="Indexes of `decisions`, worst first.")
    losses = models.JSONField(
        default=list, help_text="The round, kind and loss of each decision that lost points."
    )

    objects: ClassVar = SeatReviewQuerySet.as_manager()

    class Meta:
        ordering = ["review_id", "seat"]
        constraints = [models.UniqueConstraint(fields=["review", "seat"], name="one_seat_review")]

    def __str__(self) -> str:
        return f"Seat {self.seat} in the review of record {self.review_id}"

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.review.record.public_id], query={"seat": self.seat})

    @property
    def unexplained(self) -> float | None:
        """What choices and luck leave over of the gap between the score and what was expected."""
        score, expected, lost, luck = self.score, self.expected, self.points_lost, self.luck
        if score is None or expected is None or lost is None or luck is None:
            return None
        return round(score - expected + lost - luck, 1)


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def of(self, player: Player | None) -> "PuzzleQuerySet":
        """The player's puzzles: the unsolved first, and of those the one tried longest ago."""
        record = "seat_review__review__record"
        own = self.filter(player=player).exclude(**{f"{record}__hidden_until__gt": timezone.now()})
        order = [F("solved_at").desc(nulls_first=True), F("tried_at").asc(nulls_first=True)]
        return (
            own.select_related(record)
            .defer("seat_review__decisions")
            .order_by(*order, "-loss", "pk")
        )

    def unsolved(self) -> "PuzzleQuerySet":
        return self.filter(solved_at=None)


class Puzzle(models.Model):
    """One of a player's costliest decisions, which comes back until they find a good turn."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzles")
    seat_review = models.ForeignKey(SeatReview, models.CASCADE, related_name="puzzles")
    at = models.PositiveIntegerField(help_text="How many of the record's moves came before it.")
    round = models.PositiveSmallIntegerField()
    loss = models.FloatField(help_text="What the turn that was played cost, in points.")
    tried_at = models.DateTimeField(null=True, blank=True)
    solved_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar = PuzzleQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Puzzle {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.public_id])

    @property
    def record(self) -> Record:
        return self.seat_review.review.record

    @property
    def decision(self) -> JSON:
        found: JSON = next(each for each in self.seat_review.decisions if each["at"] == self.at)
        return found


class Retry(models.Model):
    """Links a match that began from a position of a finished game to that game."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    record = models.ForeignKey(Record, models.CASCADE, related_name="retries")
    seat = models.PositiveSmallIntegerField()
    at = models.PositiveIntegerField(help_text="How many of the record's moves it took over.")

    class Meta:
        verbose_name_plural = "retries"

    def __str__(self) -> str:
        return f"{self.record}, again from move {self.at}"

    @property
    def old_score(self) -> int | None:
        """What the seat scored the first time, if that game was played out."""
        return self.record.placings.get(seat=self.seat).score

    @property
    def new_score(self) -> int | None:
        record = self.match.record
        return record.placings.get(seat=self.seat).score if record else None
