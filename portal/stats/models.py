"""Derived tables. `counting` keeps them, and `rosarium rebuild` makes them afresh."""

from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.records.models import Record

LOOSE: dict[str, Any] = {
    "on_delete": models.DO_NOTHING,
    "db_constraint": False,
    "db_index": False,
    "related_name": "+",
}
"""A row must outlive what it points to, until what it added to the figures is taken off again."""


class Company(models.TextChoices):
    PEOPLE = "people", "A person among people"
    MIXED = "mixed", "A person at a table with a bot"
    BOT = "bot", "A bot"


class GuardedQuerySet(models.QuerySet[Any]):
    def visible_to(self, viewer: Player | None, *sitters: Player) -> Self:
        """Rows about games in which all the `sitters` had a seat."""
        if viewer in sitters:
            return self
        return self.filter(
            Q(club=None) | Q(club__in=Club.objects.visible_to(viewer)), private=False
        )


class Appearance(models.Model):
    """One seat of one game, as it was counted. Every tally is a sum over these rows."""

    record = models.ForeignKey(Record, **LOOSE)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, **LOOSE)
    game = models.CharField(max_length=30)
    edition = models.CharField(max_length=60, blank=True)
    club = models.ForeignKey(Club, null=True, **LOOSE)
    private = models.BooleanField()
    site_wide = models.BooleanField(help_text="Neither the game nor its club is private.")
    played_at = models.DateTimeField()
    seats = models.PositiveSmallIntegerField()
    company = models.CharField(max_length=6, choices=Company)
    band = models.CharField(max_length=10)
    chance = models.FloatField(null=True, help_text="Of winning, by the ratings before the game.")
    place = models.PositiveSmallIntegerField()
    left = models.BooleanField(help_text="A leaver's row has none of the fields below.")
    score = models.IntegerField(null=True)
    character = models.CharField(max_length=30, blank=True)
    position = models.PositiveSmallIntegerField(null=True)
    traits = models.TextField(blank=True, help_text="Ids, with a space on each side of each.")
    breakdown = models.JSONField()

    objects: ClassVar = GuardedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["record", "seat"], name="counted_once")]
        indexes = [
            models.Index(fields=["game", "played_at", "record"]),
            models.Index(fields=["game", "score", "record"]),
            models.Index(fields=["game", "character", "seats", "played_at", "record"]),
            models.Index(fields=["club", "game", "played_at", "record"]),
            models.Index(fields=["player", "game", "played_at", "record"]),
            models.Index(fields=["player", "game", "score", "record"]),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} of record {self.record_id}"


class Tally(models.Model):
    """Running sums over the appearances that agree in the subclass's `AXES`."""

    AXES: ClassVar[tuple[str, ...]]

    key = models.CharField(primary_key=True, max_length=200, help_text="The axes, joined.")
    game = models.CharField(max_length=30)
    club = models.ForeignKey(Club, null=True, **LOOSE)
    games = models.PositiveIntegerField()
    counts = models.TextField(help_text="As `counts.pack` writes them.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.key


class Slice(Tally):
    """All figures by character, trait and seat, for one choice of every filter.

    A seat is added to its month, its year and all time, in its club and (with no club) site-wide,
    so a page reads the same few rows however many games and clubs there are.
    """

    AXES = ("game", "club_id", "period", "edition", "seats", "company", "band")

    period = models.CharField(max_length=7, blank=True)
    edition = models.CharField(max_length=60, blank=True)
    seats = models.PositiveSmallIntegerField()
    company = models.CharField(max_length=6, choices=Company)
    band = models.CharField(max_length=10)

    class Meta:
        indexes = [models.Index(fields=["game", "period", "club"])]


class Career(Tally):
    """A player's places, characters and points."""

    AXES = ("game", "club_id", "private", "player_id", "edition", "seats")

    private = models.BooleanField()
    player = models.ForeignKey(Player, **LOOSE)
    edition = models.CharField(max_length=60, blank=True)
    seats = models.PositiveSmallIntegerField()

    objects: ClassVar = GuardedQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["player"])]


class Rivalry(Tally):
    """How two players did against each other. The first has the lower id."""

    AXES = ("game", "club_id", "private", "first_id", "second_id")

    private = models.BooleanField()
    first = models.ForeignKey(Player, **LOOSE)
    second = models.ForeignKey(Player, **LOOSE)

    objects: ClassVar = GuardedQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["first", "game", "second"]),
            models.Index(fields=["second", "game"]),
        ]


class Mastery(Tally):
    """A player's games against others with one character, in a club or (with none) site-wide."""

    AXES = ("game", "club_id", "character", "player_id", "is_bot")

    character = models.CharField(max_length=30)
    player = models.ForeignKey(Player, **LOOSE)
    is_bot = models.BooleanField()
    merit = models.FloatField(help_text="See `Figures.merit`.")

    class Meta:
        indexes = [models.Index(fields=["game", "character", "-merit"])]


class Owed(models.Model):
    """A record whose figures must be looked at again."""

    record = models.ForeignKey(Record, **LOOSE)
    due = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Record {self.record_id}, from {self.due}"


class CountingLock(models.Model):
    """One row, held by whoever changes the tallies."""

    def __str__(self) -> str:
        return "Counting lock"
