from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import Player
from portal.ids import new_id
from portal.matches.time_controls import Clock, ClockKind
from portal.records.models import Edition, Played, Record

STAND_IN = "easy"


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, player: Player | None) -> "MatchQuerySet":
        """Those that may be listed for someone."""
        if player is None:
            return self.filter(Played.open_to(None))
        seated = Seat.objects.filter(match=models.OuterRef("pk"), player=player)
        return self.filter(Played.open_to(player) | Q(maker=player) | models.Exists(seated))

    def reachable_by(self, player: Player | None) -> "MatchQuerySet":
        """Those that someone may open by their link, which is the invitation to a private table."""
        return self.visible_to(player) | self.filter(status=Match.Status.WAITING, club=None)

    def under_way(self) -> "MatchQuerySet":
        return self.filter(status__in=[Match.Status.WAITING, Match.Status.PLAYING])

    def waiting_for(self, player: Player) -> "MatchQuerySet":
        """Their turns and their invitations."""
        return self.filter(pk__in=Seat.objects.filter(player=player, waited=True).values("match"))

    def listed(self) -> "MatchQuerySet":
        """For a list: with who sits where, and without the positions."""
        rows = self.defer("snapshot", "checkpoint").select_related("record")
        return rows.prefetch_related("seats__player__user")


class Match(Played):
    """A table, from its invitations to its end. Change one only under `locking.locked`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        ABORTED = "aborted"

    edition = models.ForeignKey(Edition, models.PROTECT)
    seat_count = models.PositiveSmallIntegerField()
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    arranged = models.BooleanField(
        default=False, help_text="Set by a competition: it starts at once, and leaving forfeits."
    )
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=0)
    round = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    # Positions are text because PostgreSQL's JSON type reorders keys.
    snapshot = models.TextField(blank=True)
    checkpoint = models.TextField(blank=True, help_text="The position at the last barrier.")
    checkpoint_number = models.PositiveIntegerField(default=0)
    last_number = models.PositiveIntegerField(default=0, help_text="Of the latest Step.")
    snapshot_rules = models.PositiveIntegerField(
        default=0, help_text="The rules version under which the snapshot was made."
    )
    bots_called = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Set while a bot is to move."
    )

    clock_kind = models.CharField(max_length=4, choices=ClockKind, blank=True)
    bank = models.PositiveIntegerField(default=0, help_text="In seconds.")
    increment = models.PositiveIntegerField(default=0, help_text="Seconds added for each turn.")
    paused = models.BooleanField(default=False)

    record = models.OneToOneField(Record, models.SET_NULL, null=True, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    objects: ClassVar = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["status", "updated_at"])]

    def __str__(self) -> str:
        return f"{self.rules.title}, {self.created_at:%d %B %Y}"

    def get_absolute_url(self) -> str:
        return f"/tables/{self.public_id}/"

    @property
    def clock(self) -> Clock | None:
        return Clock(self.clock_kind, self.bank, self.increment) if self.clock_kind else None

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABORTED)

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.is_over and not self.is_hidden else None


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    joined = models.BooleanField(default=False)
    substitute = models.BooleanField(default=False)
    left_at = models.DateTimeField(null=True, blank=True)
    waited = models.BooleanField(default=False, help_text="For its person to join or to move.")
    emailed = models.BooleanField(default=False, help_text="About the present wait.")

    step = models.PositiveIntegerField(default=0)
    last_request = models.TextField(blank=True, help_text="So that a resend is recognised.")
    last_move = models.PositiveIntegerField(default=0, help_text="The number of its latest Step.")
    undoable = models.PositiveIntegerField(default=0, help_text="Its moves since the barrier.")
    orders = models.JSONField(default=list, blank=True)

    time_left = models.FloatField(default=0, help_text="While the clock stands still.")
    deadline = models.FloatField(null=True, blank=True, help_text="While it runs, in site time.")
    turn = models.IntegerField(null=True, blank=True, help_text="The last that earned time.")
    reminded = models.BooleanField(default=False, help_text="That this turn's time runs low.")
    timed_out = models.BooleanField(default=False)
    covered = models.BooleanField(default=False, help_text="A bot plays the present turn.")

    class Meta:
        ordering = ["match_id", "number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat")]
        indexes = [
            models.Index(fields=["player"], condition=Q(waited=True), name="waited_seats"),
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="running_clocks"
            ),
        ]

    def __str__(self) -> str:
        return str(self.player or "Open seat")

    @property
    def is_person(self) -> bool:
        return self.player is not None and not self.player.level

    @property
    def bot_level(self) -> str:
        """Which of our bots makes this seat's moves just now, if any."""
        if self.is_person and (self.left_at or self.covered):
            return STAND_IN
        return self.player.level if self.player else ""


class Step(models.Model):
    """A move, or with no seat an announcement, with all that it showed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    move = models.TextField(blank=True)
    round = models.PositiveSmallIntegerField()
    events = models.JSONField(default=list, help_text="Pairs of a text and its only reader.")
    frame = models.TextField(default="[]", help_text="How the spectator's view changed.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_step")]

    def __str__(self) -> str:
        return f"{self.number}. {self.move}"


class Uptime(models.Model):
    """One row: how long the site has been up in all. See `uptime.site_time`."""

    seconds = models.FloatField(default=0)
    noted_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s"


class Watcher(models.Model):
    """An open socket."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="watchers")
    channel = models.CharField(max_length=200, unique=True)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.channel


class ChatLine(models.Model):
    public_id = models.CharField(max_length=14, default=new_id, editable=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    author = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=500)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class Mute(models.Model):
    listener = models.ForeignKey(Player, models.CASCADE, related_name="mutes")
    muted = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["listener", "muted"], name="one_mute")]

    def __str__(self) -> str:
        return f"{self.listener} mutes {self.muted}"
