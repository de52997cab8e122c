"""Tables derived from the records.

`services.recount` keeps them up to date, and `rosarium rebuild` recreates them.
"""

from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.records.models import Record

BAND_EDGES = (1400, 1550, 1700)
BANDS = {
    "under-1400": "Under 1400",
    "1400-1549": "1400 to 1549",
    "1550-1699": "1550 to 1699",
    "1700-up": "1700 and up",
    "unrated": "Unrated games",
}
"""The rating bands that figures can be filtered by, divided at BAND_EDGES."""


UNCONSTRAINED: dict[str, Any] = {
    "on_delete": models.DO_NOTHING,
    "db_constraint": False,
    "db_index": False,
    "related_name": "+",
}
"""Options for a foreign key with no constraint and no cascade.

A row must survive the deletion of its record or player, so that the next recount can subtract it
from the tallies.
"""


class Company(models.TextChoices):
    """Whether a seat was a bot's, and if not, whether a bot was at the table."""

    PEOPLE = "people", "A person among people"
    MIXED = "mixed", "A person at a table with a bot"
    BOT = "bot", "A bot"


class Scope(models.TextChoices):
    """Whether a row counts for the site, for its club or for both.

    A game that an organiser corrected has two sets of rows: as played for the site, and as
    corrected for the club.
    """

    BOTH = "both", "The site's, and its club's if it has one"
    CLUB = "club", "Its club's alone"
    SITE = "site", "The site's alone"


class ScopedQuerySet(models.QuerySet[Any]):
    def counted_for(self, club: Club | None, *players: Player) -> Self:
        """Keep the rows that count for the club, or for the site if `club` is None.

        Guests play only in clubs, so if one of `players` is a guest, club-only rows are kept
        instead of the site's.
        """
        if club:
            return self.filter(club=club).exclude(scope=Scope.SITE)
        with_guests = any(each.kind == Player.Kind.GUEST for each in players)
        return self.exclude(scope=Scope.SITE if with_guests else Scope.CLUB)

    def visible_to(self, viewer: Player | None, *players: Player) -> Self:
        """Keep the rows that the viewer may see.

        The caller must limit the rows to games that all of `players` played in: a viewer who is one
        of them sees every row.
        """
        if viewer in players:
            return self
        return self.filter(
            Q(club=None) | Q(club__in=Club.objects.visible_to(viewer)), private=False
        )


class Appearance(models.Model):
    """One seat of one game, as it was last counted. Every tally is a sum over these rows."""

    record = models.ForeignKey(Record, **UNCONSTRAINED)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, **UNCONSTRAINED)
    game = models.CharField(max_length=30)
    edition = models.CharField(max_length=60, blank=True)
    club = models.ForeignKey(Club, null=True, **UNCONSTRAINED)
    private = models.BooleanField()
    scope = models.CharField(max_length=4, choices=Scope, default=Scope.BOTH)
    site_wide = models.BooleanField(help_text="It counts in the site's public figures.")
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

    objects: ClassVar = ScopedQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["record", "scope", "seat"], name="counted_once")
        ]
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
    """Running totals of the appearances that share the same values of the fields in `AXES`."""

    AXES: ClassVar[tuple[str, ...]]

    key = models.CharField(primary_key=True, max_length=200, help_text="The axes, joined.")
    game = models.CharField(max_length=30)
    club = models.ForeignKey(Club, null=True, **UNCONSTRAINED)
    games = models.PositiveIntegerField()
    counts = models.TextField(help_text="As `counts.pack` writes them.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.key


class Slice(Tally):
    """The totals by character, trait and turn order for one combination of the filters.

    A seat is added to its month, its year and all time, both for its club and for the site (where
    `club` is None). So a page reads the same few rows however many games and clubs there are.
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
    """One player's totals: places, characters and points by category."""

    AXES = ("game", "club_id", "private", "player_id", "edition", "seats", "scope")

    scope = models.CharField(max_length=4, choices=Scope, default=Scope.BOTH)
    private = models.BooleanField()
    player = models.ForeignKey(Player, **UNCONSTRAINED)
    edition = models.CharField(max_length=60, blank=True)
    seats = models.PositiveSmallIntegerField()

    objects: ClassVar = ScopedQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["player"])]


class Rivalry(Tally):
    """Two players' head-to-head record, from the side of `first`, who has the lower id."""

    AXES = ("game", "club_id", "private", "first_id", "second_id", "scope")

    scope = models.CharField(max_length=4, choices=Scope, default=Scope.BOTH)
    private = models.BooleanField()
    first = models.ForeignKey(Player, **UNCONSTRAINED)
    second = models.ForeignKey(Player, **UNCONSTRAINED)

    objects: ClassVar = ScopedQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["first", "game", "second"]),
            models.Index(fields=["second", "game"]),
        ]


class Mastery(Tally):
    """A player's multiplayer results with one character, in a club or (if None) site-wide."""

    AXES = ("game", "club_id", "character", "player_id", "is_bot")

    character = models.CharField(max_length=30)
    player = models.ForeignKey(Player, **UNCONSTRAINED)
    is_bot = models.BooleanField()
    merit = models.FloatField(help_text="See `Figures.merit`.")

    class Meta:
        indexes = [models.Index(fields=["game", "character", "-merit"])]


class Owed(models.Model):
    """A queue entry: this record must be counted again, once `due` has passed."""

    record = models.ForeignKey(Record, **UNCONSTRAINED)
    due = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Record {self.record_id}, from {self.due}"


class CountingLock(models.Model):
    """A single row, locked so that only one transaction changes the tallies at a time."""

    def __str__(self) -> str:
        return "Counting lock"
