"""A competition with its settings, and the players' entries in it."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine import Option
from games import AnyGame, get_game
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.competitions.algorithms.divisions import division_name
from portal.competitions.algorithms.scoring import Scoring
from portal.competitions.formats import format_class, kind_choices
from portal.ids import new_id
from portal.matches.time_controls import Timed
from portal.records.models import Edition

if TYPE_CHECKING:
    from portal.competitions.formats.base import Format
    from portal.competitions.models.play import Round


class CompetitionQuerySet(models.QuerySet["Competition"]):
    def visible_to(self, player: Player | None) -> "CompetitionQuerySet":
        return self.filter(club__in=Club.objects.visible_to(player)).select_related("club")

    def under_way(self) -> "CompetitionQuerySet":
        return self.filter(status__in=[Competition.Status.OPEN, Competition.Status.RUNNING])


class Competition(Timed):
    """A tournament, a ladder, or one season of a series. Change it in `lifecycle.locked`."""

    class Status(models.TextChoices):
        OPEN = "open", "Open for entries"
        RUNNING = "running", "Under way"
        FINISHED = "finished", "Finished"
        CANCELLED = "cancelled", "Cancelled"

    class Seeding(models.TextChoices):
        RATING = "rating", "By rating"
        ROSTER = "roster", "In the order of the entry list"

    class Unfinished(models.TextChoices):
        PLAYED_OUT = "played_out", "A bot plays every seat to the end, and those places count"
        SHARED = "shared", "The players share the places"
        VOID = "void", "The game is void, and nobody scores"

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="competitions")
    kind = models.CharField(max_length=30, choices=kind_choices)
    name = models.CharField(max_length=80)
    description = models.TextField(max_length=2000, blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    # When the background task next has work to do on it.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # For moving deadlines after an outage: see `services.steps.downtime`.
    site_epoch = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="As it was at the last change."
    )
    busy_until = models.DateTimeField(
        null=True, blank=True, help_text="The lease of a task that is working through a backlog."
    )
    # Rises with every change, so that a polling page can tell whether it is up to date.
    version = models.PositiveIntegerField(default=0)
    legacy_standings = models.BooleanField(
        default=False, help_text="It ended under release 0.1.0, and keeps that release's ranking."
    )
    called_off = models.ManyToManyField(
        "competitions.Fixture", related_name="+", help_text="The games that cancelling it voided."
    )

    game = models.CharField(max_length=30)
    seats = models.PositiveSmallIntegerField(default=4)
    edition = models.ForeignKey(Edition, models.PROTECT)
    options = models.JSONField(default=dict, blank=True)
    over_the_table = models.BooleanField(default=False)
    rated = models.BooleanField(default=True)
    allow_bots = models.BooleanField(default=False)
    round_length = models.DurationField()
    round_break = models.DurationField(default=timedelta(0))
    unfinished = models.CharField(max_length=10, choices=Unfinished)

    seeding = models.CharField(max_length=6, choices=Seeding, default=Seeding.RATING)
    capacity = models.PositiveSmallIntegerField(null=True, blank=True)
    quorum = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="A season starts by itself once so many have entered."
    )
    check_in = models.DurationField(default=timedelta(0))
    check_in_announced = models.BooleanField(default=False)
    points = models.JSONField(default=list, blank=True)
    short_points = models.JSONField(default=list, blank=True)
    bye_points = models.FloatField(default=0)

    # Tournaments
    round_count = models.PositiveSmallIntegerField(null=True, blank=True)
    final_table = models.BooleanField(default=False)
    advance = models.PositiveSmallIntegerField(default=1)

    # Leagues, whose seasons share a `series`. A round robin uses `cycles` too.
    series = models.CharField(max_length=14, default=new_id, editable=False)
    season = models.PositiveSmallIntegerField(default=1)
    division_size = models.PositiveSmallIntegerField(default=7)
    tier_widths = models.JSONField(default=list, blank=True)
    promoted = models.PositiveSmallIntegerField(default=2)
    cycles = models.PositiveSmallIntegerField(default=1)
    waves = models.PositiveSmallIntegerField(default=1)
    repeats = models.BooleanField(default=True)
    season_break = models.DurationField(default=timedelta(days=7))

    # Ladders
    reach = models.PositiveSmallIntegerField(default=3)
    open_challenges = models.PositiveSmallIntegerField(default=2)
    answer_within = models.DurationField(default=timedelta(days=3))
    rematch_after = models.DurationField(default=timedelta(days=7))
    idle_after = models.DurationField(default=timedelta(days=30))
    drop_rungs = models.PositiveSmallIntegerField(default=2)

    format_settings = models.JSONField(
        default=dict, blank=True, help_text="The settings of its format that have no column."
    )

    objects: ClassVar = CompetitionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "season"], name="one_season")]

    def __str__(self) -> str:
        return f"{self.name}, season {self.season}" if self.format.has_seasons else self.name

    def get_absolute_url(self) -> str:
        return reverse("competition", args=[self.public_id])

    @property
    def format(self) -> "Format":
        """The rules of its kind. Ask this, and never test `kind` itself."""
        return format_class(self.kind)(self)

    @property
    def rules(self) -> AnyGame:
        return get_game(self.game)

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.points, self.short_points, self.bye_points)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_over(self) -> bool:
        return not (self.is_open or self.is_running)

    @property
    def is_closing(self) -> bool:
        """Its set end has passed, so it starts no new games and waits for those in play."""
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def takes_entries(self) -> bool:
        return self.format.takes_entries()

    @property
    def check_in_opens(self) -> datetime | None:
        return self.starts_at - self.check_in if self.starts_at and self.check_in else None

    @property
    def is_checking_in(self) -> bool:
        opens = self.check_in_opens
        return self.is_open and opens is not None and opens <= timezone.now()

    def game_options(self) -> list[Option]:
        return self.format.game_options()

    def current_round(self) -> "Round | None":
        return self.rounds.filter(finished=False).first()

    def waiting_round(self) -> "Round | None":
        """The round that has been announced, during the break before it."""
        round = self.current_round() if self.is_running else None
        return round if round and round.starts_at and not round.started else None

    def seasons(self) -> CompetitionQuerySet:
        found: CompetitionQuerySet = Competition.objects.filter(series=self.series)
        return found.order_by("season")

    def previous_season(self) -> "Competition | None":
        return self.seasons().filter(season=self.season - 1).first()

    def next_season(self) -> "Competition | None":
        return self.seasons().filter(season=self.season + 1).first()

    def division_name(self, number: int) -> str:
        return division_name(number, self.tier_widths)


class EntryQuerySet(models.QuerySet["Entry"]):
    def active(self) -> "EntryQuerySet":
        return self.filter(status=Entry.Status.ENTERED)

    def placed(self) -> "EntryQuerySet":
        """The entries that hold a place, including last season's players who have yet to answer."""
        return self.filter(status__in=Entry.PLACED)

    def seeded(self) -> "EntryQuerySet":
        """Everyone who has taken part since the start, even if withdrawn, best seed first."""
        return self.exclude(seed=None).select_related("player__user").order_by("seed")

    def in_order(self) -> "EntryQuerySet":
        return self.select_related("player__user").order_by("entered_at", "pk")


class Entry(models.Model):
    """A player's place in a competition. It is kept after a withdrawal, in case they return."""

    class Status(models.TextChoices):
        ASKED = "asked", "Asked to reconfirm"
        ENTERED = "entered", "Entered"
        WAITING = "waiting", "On the waiting list"
        WITHDRAWN = "withdrawn", "Withdrawn"

    PLACED = (Status.ENTERED, Status.ASKED)

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=9, choices=Status, default=Status.ENTERED)
    entered_at = models.DateTimeField(default=timezone.now)
    checked_in = models.BooleanField(default=False)
    dropped = models.BooleanField(
        default=False, help_text="Withdrawn for missing two rounds running, and free to come back."
    )
    seed = models.PositiveIntegerField(null=True, blank=True)
    division = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="From 1. Before the start, only if placed by hand."
    )
    rank = models.PositiveIntegerField(
        null=True, blank=True, help_text="The rung on a ladder, or the final rank in a division."
    )
    active_at = models.DateTimeField(default=timezone.now, help_text="Idleness counts from here.")

    objects: ClassVar = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["competition", "player"], name="one_entry")]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ENTERED
