import secrets
from datetime import UTC, date, datetime, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Count, OuterRef, Prefetch, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from games import AnyGame
from portal.accounts.models import Player
from portal.accounts.time_zones import zone_named
from portal.cardboard.models import CardboardGame
from portal.clubs.models import Club
from portal.competitions.models import Fixture
from portal.ids import new_id
from portal.nights.recurrence import Repeat, in_words

SHORTEST, LONGEST = 15, 24 * 60
"""The length of a night, in minutes."""
MOST_PRESENT = 512
MOST_COUNTED = 500
"""The limit of `Series.best_of`."""
DOORS_OPEN = timedelta(hours=12)
"""How long before its start a night can be run."""


class Series(models.Model):
    """What a club's nights share. A single night is a series that does not repeat.

    It holds a local day and hour, so each night keeps its hour when the clocks change.
    """

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="night_series")
    name = models.CharField(max_length=80)
    description = models.TextField(max_length=2000, blank=True)
    place = models.CharField(max_length=200, blank=True)
    capacity = models.PositiveSmallIntegerField(null=True, blank=True)
    first_day = models.DateField()
    hour = models.TimeField()
    time_zone = models.CharField(max_length=64)
    minutes = models.PositiveSmallIntegerField(default=180, help_text="How long a night lasts.")
    repeat = models.CharField(max_length=11, choices=Repeat, blank=True)
    ends_on = models.DateField(null=True, blank=True)
    planned_until = models.DateField(help_text="Its nights up to this day are stored.")
    best_of = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="If set, it has standings, from so many best nights."
    )

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("night_series", args=[self.public_id])

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.time_zone)

    @property
    def starts_at(self) -> datetime:
        return self.start_on(self.first_day).astimezone(self.zone)

    @property
    def pattern(self) -> str:
        """Such as "Every Thursday at 19:00"."""
        days = in_words(self.first_day, self.repeat) if self.repeat else "Once,"
        return f"{days} at {self.hour:%H:%M}"

    def start_on(self, day: date) -> datetime:
        return datetime.combine(day, self.hour, self.zone).astimezone(UTC)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class NightQuerySet(models.QuerySet["Night"]):
    def visible_to(self, player: Player | None) -> "NightQuerySet":
        clubs = Club.objects.visible_to(player)
        return self.filter(series__club__in=clubs).select_related("series__club")

    def of_club(self, club: Club | int) -> "NightQuerySet":
        return self.filter(series__club=club).select_related("series__club")

    def upcoming(self) -> "NightQuerySet":
        """The nights that have not ended, the next first."""
        return self.filter(ends_at__gt=timezone.now()).order_by("starts_at", "pk")

    def past(self) -> "NightQuerySet":
        """The nights that have ended, the latest first."""
        return self.filter(ends_at__lte=timezone.now()).order_by("-starts_at", "-pk")

    def with_answers(self, player: Player | None) -> "NightQuerySet":
        """Add how many are `going` and `waiting`, and this player's `own_reply` and `own_wait`."""
        own, yes = Answer.objects.filter(night=OuterRef("pk"), player=player), Answer.Reply.YES
        counted: NightQuerySet = self.annotate(
            going=Count("answers", filter=Q(answers__reply=yes, answers__waiting=False)),
            waiting=Count("answers", filter=Q(answers__waiting=True)),
            own_reply=Subquery(own.values("reply")),
            own_wait=Subquery(own.values("waiting")),
        )
        return counted


class Night(models.Model):
    """One date of a series. Change it, or what belongs to it, under `services.locking.locked`."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    series = models.ForeignKey(Series, models.CASCADE, related_name="nights")
    day = models.DateField(help_text="The day that the series gave it, even if it was moved.")
    starts_at = models.DateTimeField(db_index=True)
    ends_at = models.DateTimeField()
    moved = models.BooleanField(default=False, help_text="It no longer follows the series' hour.")
    own_place = models.CharField(max_length=200, blank=True, help_text="If not the usual one.")
    called_off = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)
    # Calendar programs use these two to tell which copy of an event is the newer.
    sequence = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest that was seated.")
    # A running timer is stored as `timer_ends_at`, and a paused one as `timer_left`.
    timer_ends_at = models.DateTimeField(null=True, blank=True)
    timer_left = models.DurationField(null=True, blank=True)

    objects: ClassVar = NightQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["series", "day"], name="one_night_a_day")]

    def __str__(self) -> str:
        return f"{self.name}, {format_date(self.local_start, 'j F')}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.public_id])

    @property
    def club(self) -> Club:
        return self.series.club

    @property
    def name(self) -> str:
        return self.series.name

    @property
    def place(self) -> str:
        return self.own_place or self.series.place

    @property
    def local_start(self) -> datetime:
        return self.starts_at.astimezone(self.series.zone)

    @property
    def local_end(self) -> datetime:
        return self.ends_at.astimezone(self.series.zone)

    @property
    def when(self) -> str:
        """Its start as the clocks at its place show it, whoever is reading."""
        return format_date(self.local_start, "l j F Y, H:i T")

    @property
    def has_begun(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    @property
    def takes_answers(self) -> bool:
        return not (self.called_off or self.is_over)

    @property
    def can_be_run(self) -> bool:
        return not self.called_off and self.starts_at - DOORS_OPEN <= timezone.now()

    @property
    def timer_seconds(self) -> int | None:
        """What the timer shows, or None if it is not set."""
        left = self.timer_ends_at - timezone.now() if self.timer_ends_at else self.timer_left
        return None if left is None else max(0, round(left.total_seconds()))

    @property
    def timer_text(self) -> str:
        return "{}:{:02}".format(*divmod(self.timer_seconds or 0, 60))

    def set_start(self, starts_at: datetime) -> None:
        self.starts_at = starts_at.astimezone(UTC)
        self.ends_at = self.starts_at + timedelta(minutes=self.series.minutes)


class Answer(models.Model):
    """Whether a member is coming. A yes to a full night is `waiting`, in order of `answered_at`."""

    class Reply(models.TextChoices):
        YES = "yes", "Yes"
        MAYBE = "maybe", "Maybe"
        NO = "no", "No"

    night = models.ForeignKey(Night, models.CASCADE, related_name="answers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="night_answers")
    reply = models.CharField(max_length=5, choices=Reply)
    waiting = models.BooleanField(default=False)
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["answered_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_answer")]

    def __str__(self) -> str:
        return str(self.player)


class Attendance(models.Model):
    """Says that a member or guest came to a night."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="attendance")
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendance")
    left = models.BooleanField(default=False, help_text="Has gone home, so gets no more tables.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="came_once")]

    def __str__(self) -> str:
        return str(self.player)


class TableQuerySet(models.QuerySet["Table"]):
    def listed(self) -> "TableQuerySet":
        """Prefetch each table's game with its players."""
        return self.prefetch_related(
            Prefetch("fixture", Fixture.objects.listed()),
            Prefetch("game", CardboardGame.objects.listed()),
        )


class Table(models.Model):
    """A table of a night. It holds either a game that a competition owes, or a casual one."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(help_text="Within its round.")
    fixture = models.ForeignKey(
        Fixture, models.CASCADE, null=True, blank=True, related_name="night_tables"
    )
    game = models.OneToOneField(
        CardboardGame, models.CASCADE, null=True, blank=True, related_name="night_table"
    )

    objects: ClassVar = TableQuerySet.as_manager()

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["night", "round", "number"], name="one_table")
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"

    @property
    def contest(self) -> Fixture | CardboardGame:
        found = self.fixture or self.game
        assert found is not None
        return found

    @property
    def rules(self) -> AnyGame:
        contest = self.contest
        return contest.competition.rules if isinstance(contest, Fixture) else contest.rules

    @property
    def players(self) -> list[Player]:
        return [side.player for side in self.contest.sides.all() if not side.absent]

    @property
    def is_open(self) -> bool:
        """Nobody has entered its result yet."""
        return self.contest.status == Fixture.Status.PLAYING


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Feed(models.Model):
    """The secret address of a calendar: of one club for one member, or of all a person's clubs."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="feeds")
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["player", "club"], name="one_club_feed"),
            models.UniqueConstraint(fields=["player"], condition=Q(club=None), name="one_own_feed"),
        ]

    def __str__(self) -> str:
        return str(self.club or "Your club nights")

    def get_absolute_url(self) -> str:
        return reverse("secret_calendar", args=[self.secret])
