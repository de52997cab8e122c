"""Abstract models for any game whose result people report: a fixture, or a cardboard game."""

from typing import Any

from django.db import models
from django.utils import timezone

from portal.accounts.models import Player
from portal.records.models import Record


class Reportable(models.Model):
    """A game with the state of its result. `services.scoresheets` has the rules that change it."""

    class Status(models.TextChoices):
        PROPOSED = "proposed", "Awaiting an answer"
        PLANNED = "planned", "To come"
        PLAYING = "playing", "Being played"
        REPORTED = "reported", "Awaiting confirmation"
        FINISHED = "finished", "Finished"
        VOID = "void", "Void"
        BYE = "bye", "Bye"

    IN_PLAY = (Status.PLAYING, Status.REPORTED)

    # A subclass gets these as the related names of its `BaseSide` and `BaseReport` models.
    sides: Any
    reports: Any

    status = models.CharField(max_length=8, choices=Status, default=Status.PLANNED)
    record = models.OneToOneField(Record, models.SET_NULL, null=True, blank=True)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    revision = models.PositiveIntegerField(default=0, help_text="Counts the results reported.")
    disputed = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0, help_text="Counts reports and results.")
    voided_result = models.JSONField(
        default=list, blank=True, help_text="Each side's place and score before it was voided."
    )

    class Meta:
        abstract = True

    @property
    def is_online(self) -> bool:
        return False

    @property
    def is_in_play(self) -> bool:
        return self.status in self.IN_PLAY

    @property
    def is_in_dispute(self) -> bool:
        return self.disputed and self.status == self.Status.REPORTED

    @property
    def has_result(self) -> bool:
        return self.status == self.Status.FINISHED


class BaseSide(models.Model):
    """A seat in a `Reportable` game. In a result, a side without a place has forfeited."""

    player: Any  # A foreign key or a property.
    seat = models.PositiveSmallIntegerField()
    absent = models.BooleanField(default=False, help_text="Has no seat in the match or record.")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.IntegerField(null=True, blank=True)

    class Meta:
        abstract = True


class BaseReport(models.Model):
    """A result as one player gave it. An author's latest report replaces their earlier ones."""

    number = models.PositiveIntegerField(help_text="Within its fixture.")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    result = models.JSONField(help_text="Each side's place and score. No place is a forfeit.")

    class Meta:
        abstract = True
