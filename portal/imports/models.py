from typing import ClassVar

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games import AnyGame, get_game
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ids import new_id
from portal.imports.parsers import Choices
from portal.records.models import Record


class ImportQuerySet(models.QuerySet["Import"]):
    def without_content(self) -> "ImportQuerySet":
        """Defer the file's content and its preview, which may hold megabytes."""
        return self.defer("content", "preview")


class Import(models.Model):
    """An uploaded file and its progress. Change one only through `services.lifecycle`."""

    class Status(models.TextChoices):
        CHECKING = "checking", "Being read"
        READY = "ready", "Not imported yet"
        IMPORTING = "importing", "Being imported"
        DONE = "done", "Imported"
        TAKING_BACK = "taking_back", "Being taken back"
        TAKEN_BACK = "taken_back", "Taken back"

    BUSY = (Status.CHECKING, Status.IMPORTING, Status.TAKING_BACK)

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    game = models.CharField(max_length=30, blank=True, help_text="Empty for a roster.")
    filename = models.CharField(max_length=200)
    content = models.BinaryField(help_text="Emptied once it is imported.")
    large = models.BooleanField(default=False, help_text="A worker handles it.")
    answers = models.JSONField(default=dict, blank=True)
    preview = models.JSONField(default=dict, blank=True)
    status = models.CharField(max_length=11, choices=Status, default=Status.CHECKING, db_index=True)
    claimed_at = models.DateTimeField(
        null=True, blank=True, help_text="When it was last worked on."
    )
    games_added = models.PositiveIntegerField(default=0)
    games_corrected = models.PositiveIntegerField(default=0)
    guests_added = models.PositiveIntegerField(default=0)
    made_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar = ImportQuerySet.as_manager()

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.club.slug, self.public_id])

    @property
    def rules(self) -> AnyGame | None:
        return get_game(self.game) if self.game else None

    @property
    def choices(self) -> Choices:
        """The organiser's answers and corrections, as the parser takes them."""
        return msgspec.convert(self.answers, Choices)

    @property
    def version(self) -> str:
        """A value that changes with each new preview, so that a stale page cannot confirm."""
        return str(self.claimed_at)

    @property
    def has_stored(self) -> bool:
        """Whether it has changed anything in the club yet."""
        return bool(self.games_added or self.games_corrected or self.guests_added)

    @property
    def is_busy(self) -> bool:
        """Whether it is being read, imported or undone."""
        return self.status in self.BUSY


class ImportedGame(models.Model):
    """Links a record to the import that created it.

    `fingerprint` is of the game as first imported, so that it is recognised in a later file even
    after the record has been corrected.
    """

    record = models.OneToOneField(Record, models.CASCADE, primary_key=True, related_name="origin")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="games")
    source = models.CharField(max_length=10)
    number = models.CharField(max_length=100, blank=True)
    timed = models.BooleanField()
    fingerprint = models.CharField(max_length=32)

    def __str__(self) -> str:
        return f"{self.record}, from {self.batch}"


class RepeatedGame(models.Model):
    """Notes that a later import also contained a record, and whether it corrected it.

    If the import that created the record is undone, the record passes to the later import.
    """

    record = models.ForeignKey(Record, models.CASCADE, related_name="repeats")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="repeats", db_index=False)
    before = models.JSONField(default=list, blank=True, help_text="The seats that it corrected.")
    after = models.JSONField(default=list, blank=True, help_text="What it corrected them to.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "record"], name="repeated_once")]

    def __str__(self) -> str:
        return f"{self.record}, also in {self.batch}"


class Alias(models.Model):
    """Maps a name in a club's files to a player. It moves with a guest who is merged."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="aliases")
    key = models.TextField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return f"{self.key} is {self.player}"


class ImportedGuest(models.Model):
    """Marks a guest as created by an import, so that undoing the import deletes the guest."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    batch = models.ForeignKey(Import, models.CASCADE, related_name="guests")

    def __str__(self) -> str:
        return f"{self.player}, from {self.batch}"
