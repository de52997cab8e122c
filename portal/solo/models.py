from datetime import UTC, datetime, time, timedelta

from django.db import models
from django.utils import timezone

from games import AnyGame, get_game
from portal.accounts.models import Player
from portal.matches.models import Match
from portal.records.models import Edition, Record

LAST_TEN = 10
"""The number of recent games that the `LastTen` board averages."""
GRACE = timedelta(hours=1)
"""How long after its day ends a daily challenge can still be finished."""


class Entry(models.Model):
    """A player's row on a board, derived from their rated solo games by `services.entries`."""

    game = models.CharField(max_length=30)
    edition = models.CharField(max_length=60)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_bot = models.BooleanField()
    attempts = models.PositiveIntegerField()
    achieved_at = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.player} in {self.game}"


class Best(Entry):
    """A player's best score in a period, with one character or, if that is blank, with any."""

    period = models.CharField(max_length=7, blank=True)
    character = models.CharField(max_length=30, blank=True)
    score = models.IntegerField()
    record = models.ForeignKey(Record, models.CASCADE, related_name="+")
    played_as = models.CharField(max_length=30, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "edition", "period", "character"], name="one_best"
            )
        ]
        indexes = [
            models.Index(
                fields=["edition", "period", "character", "is_bot", "-score", "achieved_at"]
            )
        ]

    @property
    def title(self) -> str:
        return get_game(self.game).solo_title(self.score)


class LastTen(Entry):
    """A player's mean score in their last ten rated solo games. An abandoned one scores zero."""

    mean = models.FloatField()
    abandoned = models.PositiveSmallIntegerField()
    provisional = models.BooleanField(help_text="There are not yet ten.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "edition"], name="one_last_ten")]
        indexes = [
            models.Index(fields=["edition", "is_bot", "provisional", "-mean", "achieved_at"])
        ]


class Owed(models.Model):
    """A queue entry: this player's board entries must be computed again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.player)


class Challenge(models.Model):
    """One day's challenge, which everybody plays from the same seed."""

    game = models.CharField(max_length=30)
    day = models.DateField()
    seed = models.CharField(max_length=32, help_text="In hexadecimal.")
    edition = models.ForeignKey(Edition, models.PROTECT)
    deadline = models.FloatField(null=True, help_text="When its attempts close, in site time.")
    delay = models.DurationField(default=timedelta, help_text="Added to make up for downtime.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_challenge")]

    def __str__(self) -> str:
        return f"{self.rules.title}, {self.day}"

    @property
    def rules(self) -> AnyGame:
        return get_game(self.game)

    @property
    def expires_at(self) -> datetime:
        return datetime.combine(self.day + timedelta(days=1), time(), UTC) + GRACE + self.delay

    @property
    def is_over(self) -> bool:
        return timezone.now() >= self.expires_at


class Attempt(models.Model):
    """A player's one attempt at a challenge.

    `services.entries` fills in the fields after `match`.
    """

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_bot = models.BooleanField()
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    record = models.ForeignKey(Record, models.SET_NULL, null=True, blank=True, related_name="+")
    score = models.IntegerField(null=True, blank=True)
    achieved_at = models.DateTimeField(null=True, blank=True)
    streak = models.PositiveIntegerField(default=0, help_text="Days in a row, up to this one.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_attempt")]

    def __str__(self) -> str:
        return f"{self.player} at {self.challenge}"


class Bar(models.Model):
    """Keeps an account off the solo and daily boards."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.player)


class Ruling(models.Model):
    """A log entry for an action by staff, with its reason."""

    class Action(models.TextChoices):
        VOID = "void", "Voided a record"
        BAR = "bar", "Barred from the boards"
        LIFT = "lift", "Lifted a bar"

    action = models.CharField(max_length=4, choices=Action)
    staff = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    record = models.ForeignKey(Record, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_action_display()}: {self.player or self.record}"
