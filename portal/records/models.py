from datetime import UTC, date, datetime
from typing import Any, ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

import engine
from engine import chance
from games import AnyGame, get_game
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ids import new_id

ORDER_OF_PLAY = ("played_at", "sequence", "pk")
"""The fields that sort records from the first played to the last."""
UNTIL_OPENED = datetime(9000, 1, 1, tzinfo=UTC)
"""The `hidden_until` of a game whose seal never lapses by itself, but is opened by its deal."""


class Edition(models.Model):
    """An edition's TOML text, stored on first use so that its games can always be loaded."""

    id = models.CharField(primary_key=True, max_length=60)
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=40)
    text = models.TextField()
    rated = models.BooleanField(default=False, help_text="Its games move the site's ratings.")
    offered = models.BooleanField(default=True, help_text="New tables may choose it.")
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Departure(models.TextChoices):
    """How a player left a game. Each label is written to follow the player's name."""

    RESIGNED = "resigned", "resigned"
    TIMED_OUT = "timed_out", "ran out of time"
    ABSENT = "absent", "made no move, and forfeited"
    FORFEITED = "forfeited", "forfeited"


class Played(models.Model):
    """The fields that Match and Record share: how the game was set up, and who may see it."""

    edition: Any  # Each subclass declares this foreign key, since only a record may lack one.
    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    game = models.CharField(max_length=30)
    options = models.JSONField(default=dict, blank=True)
    seed = models.CharField(max_length=32, blank=True, help_text="In hexadecimal.")
    rules_version = models.PositiveIntegerField(
        null=True, blank=True, help_text="Empty unless wholly played here under one version."
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True)
    rated = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    club_only = models.BooleanField(
        default=False, help_text="Not played out here, so no site-wide list or figure counts it."
    )
    hidden_until = models.DateTimeField(
        null=True, blank=True, help_text="Until then, only its players see it, and nobody its seed."
    )
    coached = models.BooleanField(default=False, help_text="Its player had the coach's help.")
    retried = models.BooleanField(
        default=False, help_text="Begun from a position of another game, so no figure counts it."
    )

    class Meta:
        abstract = True

    @property
    def rules(self) -> AnyGame:
        return get_game(self.game)

    @property
    def seed_hash(self) -> str | None:
        return chance.seed_hash(int(self.seed, 16)) if self.seed else None

    @property
    def is_hidden(self) -> bool:
        return self.hidden_until is not None and timezone.now() < self.hidden_until

    @property
    def opens_at(self) -> datetime | None:
        """When its seal lapses or was opened, if that is known."""
        return None if self.hidden_until == UNTIL_OPENED else self.hidden_until

    @staticmethod
    def open_to(player: Player | None) -> Q:
        """A filter for the games that a player may see without having a seat in them."""
        in_sight = Q(club=None) | Q(club__in=Club.objects.visible_to(player))
        return in_sight & Q(private=False) & ~Q(hidden_until__gt=timezone.now())


class RecordQuerySet(models.QuerySet["Record"]):
    def counted(self) -> "RecordQuerySet":
        """The records that have not been voided for the whole site."""
        return self.filter(voided=False)

    def of_club(self, club: Club | int) -> "RecordQuerySet":
        """A club's records, without those that the site or the club has voided."""
        return self.counted().filter(club=club, void_for_club=False)

    def visible_to(self, player: Player | None) -> "RecordQuerySet":
        if player is None:
            return self.filter(Played.open_to(None))
        seated = Placing.objects.filter(record=models.OuterRef("pk"), player=player)
        return self.filter(Played.open_to(player) | models.Exists(seated))


class Record(Played):
    """A finished game. Change one only through `portal.records.services`."""

    class Source(models.TextChoices):
        ONLINE = "online", "Played here"
        ADJUDICATED = "adjudicated", "Settled by an organiser"
        DEADLINE = "deadline", "Settled at its deadline"
        FORFEIT = "forfeit", "Won by forfeit"
        TABLE = "table", "Played over the table"
        IMPORTED = "imported", "Imported"

    class Pool(models.TextChoices):
        SITE = "site"
        PRACTICE = "practice"

    edition = models.ForeignKey(Edition, models.PROTECT, null=True, blank=True)
    source = models.CharField(max_length=11, choices=Source)
    played_at = models.DateTimeField(default=timezone.now)
    sequence = models.BigIntegerField(default=0, help_text="Orders games of the same time.")
    seat_count = models.PositiveSmallIntegerField()
    has_bots = models.BooleanField(default=False)
    pool = models.CharField(
        max_length=8, choices=Pool, blank=True, help_text="The site-wide rating list it counts on."
    )
    voided = models.BooleanField(default=False)
    void_for_club = models.BooleanField(
        default=False, help_text="Its club has voided it, but the site still counts it."
    )
    void_reason = models.TextField(blank=True)
    as_played = models.JSONField(
        default=list,
        blank=True,
        help_text="Each seat's result before an organiser corrected it. The site counts this one.",
    )

    objects: ClassVar = RecordQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["game", "pool", "played_at", "sequence", "id"]),
            models.Index(fields=["club", "game", "played_at", "sequence", "id"]),
            models.Index(fields=["played_at", "sequence", "id"]),
        ]

    def __str__(self) -> str:
        return f"{self.rules.title}, {self.played_on:%d %B %Y}"

    def get_absolute_url(self) -> str:
        return reverse("record", args=[self.public_id])

    @property
    def played_on(self) -> date:
        return day_of_play(self.played_at, self.source)

    @property
    def is_void(self) -> bool:
        """Whether neither the site nor a club counts the game."""
        return self.voided or (self.void_for_club and self.club_only)

    @property
    def is_void_for_club(self) -> bool:
        return self.voided or self.void_for_club

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.seed and not self.is_hidden else None

    @property
    def solo_title(self) -> str | None:
        """The title that the game's rules award for a solo score, or None."""
        if self.seat_count != 1 or not self.rules.solo_ranks:
            return None
        score = self.placings.all()[0].score
        return None if score is None else self.rules.solo_title(score)


def day_of_play(played_at: datetime, source: str | None) -> date:
    """The date to show for a game: in the viewer's time zone, unless it was imported.

    An imported date has no time zone. It is stored as UTC, and shown as the same day to everyone.
    """
    return timezone.localdate(played_at, UTC if source == Record.Source.IMPORTED else None)


class Placing(models.Model):
    """One seat's result in a record."""

    RESULT_FIELDS = ("place", "score", "breakdown", "progress", "left", "departure")
    """The fields that an organiser can overrule. `Record.as_played` keeps their first values."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="placings")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="placings")
    place = models.PositiveSmallIntegerField()
    score = models.IntegerField(null=True, blank=True)
    character = models.CharField(max_length=30, blank=True)
    position = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="In the opening turn order, from 0."
    )
    breakdown = models.JSONField(default=dict, blank=True)
    traits = models.JSONField(default=list, blank=True)
    progress = models.JSONField(default=list, blank=True)
    is_bot = models.BooleanField(default=False)
    left = models.BooleanField(
        default=False, help_text="Did not finish, so counts in no score or character figure."
    )
    departure = models.CharField(max_length=9, choices=Departure, blank=True)
    substitute = models.BooleanField(default=False, help_text="Took over the seat: not rated.")

    class Meta:
        ordering = ["record_id", "seat"]
        constraints = [models.UniqueConstraint(fields=["record", "seat"], name="one_placing")]

    def __str__(self) -> str:
        return f"{self.player}, place {self.place}"

    @classmethod
    def from_result(cls, result: engine.Result, seat: int, **fields: Any) -> "Placing":
        """Build an unsaved placing from the engine's result. `fields` override its values."""
        earned = {
            "place": result.places[seat],
            "score": result.scores[seat],
            "character": result.characters[seat] or "",
            "position": result.positions[seat],
            "breakdown": dict(result.breakdown[seat]),
            "traits": list(result.traits[seat]),
            "progress": list(result.progress[seat]),
        }
        return cls(seat=seat, **earned | fields)


class Replay(models.Model):
    """A record's moves and frames, packed by `portal.records.replays`."""

    record = models.OneToOneField(Record, models.CASCADE, primary_key=True)
    moves = models.BinaryField()
    frames = models.BinaryField()

    def __str__(self) -> str:
        return f"Replay of {self.record}"
