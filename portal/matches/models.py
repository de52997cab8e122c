from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from portal.accounts.models import Player, User
from portal.ids import new_id
from portal.matches.time_controls import ClockKind, Timed
from portal.records.models import Departure, Edition, Played, Record

STAND_IN_LEVEL = "easy"
"""The bot that plays for a person who has left or run out of time."""


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, player: Player | None) -> "MatchQuerySet":
        """The matches that may be listed for this player, or for None an anonymous visitor."""
        if player is None:
            return self.filter(Played.open_to(None))
        seated = Seat.objects.filter(match=models.OuterRef("pk"), player=player)
        return self.filter(Played.open_to(player) | Q(maker=player) | models.Exists(seated))

    def reachable_by(self, player: Player | None) -> "MatchQuerySet":
        """The matches that this player may open. A waiting table's link is its invitation."""
        return self.visible_to(player) | self.filter(status=Match.Status.WAITING, club=None)

    def under_way(self) -> "MatchQuerySet":
        return self.filter(status__in=[Match.Status.WAITING, Match.Status.PLAYING])

    def waiting_for(self, player: Player) -> "MatchQuerySet":
        """The matches in which it is this player's turn, or to which they are invited."""
        return self.filter(pk__in=Seat.objects.filter(player=player, waited=True).values("match"))

    def listed(self) -> "MatchQuerySet":
        """Load what a list of matches shows: the seats and record, but not the game state."""
        rows = self.defer("snapshot", "checkpoint").select_related("record")
        return rows.prefetch_related("seats__player__user")


class Match(Played, Timed):
    """One game, from its invitations to its end. Change it only within `locking.locked`."""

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
    version = models.PositiveIntegerField(default=0)  # Rises with every change.
    round = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    active_at = models.FloatField(default=0, help_text="Its latest change, in site time.")

    # `snapshot` is the current game state, and `checkpoint` the one from which an undo replays. It
    # is kept up to date only while a move can be undone. Both are JSON, but are stored as text
    # because PostgreSQL's JSON type reorders keys.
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
        return reverse("table", args=[self.public_id])

    @property
    def is_turn_based(self) -> bool:
        """Whether there is no live clock, so that players may be away and need notices."""
        return self.clock_kind != ClockKind.LIVE

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABORTED)

    @property
    def revealed_seed(self) -> str | None:
        """The seed, once it can no longer help anyone."""
        return self.seed if self.is_over and not self.is_hidden else None


class SeatQuerySet(models.QuerySet["Seat"]):
    def waiting_for(self, user: User) -> "SeatQuerySet":
        """The seats at which it is this user's turn, or to which they are invited."""
        return self.filter(player__user=user, waited=True)


class Seat(models.Model):
    """A place at a match, with its player's clock and requests. An open seat has no player."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    joined = models.BooleanField(default=False)
    opened = models.BooleanField(default=False, help_text="Its person has looked at the table.")
    substitute = models.BooleanField(default=False)
    left_at = models.DateTimeField(null=True, blank=True)
    departure = models.CharField(max_length=9, choices=Departure, blank=True)
    waited = models.BooleanField(default=False, help_text="For its person to join or to move.")
    # Set once the notice of this turn is sent, by whichever channels its player chose.
    emailed = models.BooleanField(default=False, help_text="About the present wait.")

    # `step` counts this seat's moves and undos. A request must quote it, so a stale one is refused.
    step = models.PositiveIntegerField(default=0)
    last_request = models.TextField(blank=True, help_text="So that a resend is recognised.")
    last_move = models.PositiveIntegerField(default=0, help_text="The number of its latest Step.")
    undoable = models.PositiveIntegerField(default=0, help_text="Its moves since the barrier.")
    orders = models.JSONField(default=list, blank=True)  # The ids of its standing orders.
    plan = models.JSONField(default=list, blank=True)  # Its planned turns: lists of PlannedMove.
    nudged_at = models.DateTimeField(null=True, blank=True)

    # A stopped clock is stored as `time_left`, and a running one as `deadline`.
    time_left = models.FloatField(default=0, help_text="While the clock stands still.")
    deadline = models.FloatField(null=True, blank=True, help_text="While it runs, in site time.")
    turn = models.IntegerField(null=True, blank=True, help_text="The last that earned time.")
    reminded = models.BooleanField(default=False, help_text="That this turn's time runs low.")
    time_gifts = models.PositiveSmallIntegerField(default=0, help_text="From rivals, so far.")
    timed_out = models.BooleanField(default=False)
    covered = models.BooleanField(default=False, help_text="A bot plays the present turn.")

    # How long the game has waited for its person, from which a profile shows their speed.
    waited_since = models.FloatField(null=True, blank=True, help_text="In site time.")
    seconds_waited = models.FloatField(default=0)
    waits = models.PositiveIntegerField(default=0, help_text="Those that have ended.")

    objects: ClassVar = SeatQuerySet.as_manager()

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
    def has_moved(self) -> bool:
        """Whether its person has moved. A turn that a bot covered for them does not count."""
        return bool(self.last_request)

    @property
    def has_shown_up(self) -> bool:
        """Whether its player has opened the game, moved or resigned. A bot always has."""
        resigned = self.departure == Departure.RESIGNED
        return self.opened or self.has_moved or resigned or not self.is_person

    @property
    def bot_level(self) -> str:
        """The level of the bot that now moves for this seat, or "" if a person does."""
        if self.is_person and (self.left_at or self.covered):
            return STAND_IN_LEVEL
        return self.player.level if self.player else ""


class Step(models.Model):
    """One entry in a match's history: a move or, if it has no seat, an announcement."""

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
    """A single row with the site's total uptime, from which `site_time` is computed."""

    seconds = models.FloatField(default=0)
    noted_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s"


class Watcher(models.Model):
    """An open socket at a match, from which players are shown who is online."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="watchers")
    channel = models.CharField(max_length=200, unique=True)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    hidden = models.BooleanField(db_default=False, default=False, help_text="Its page is unseen.")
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


class Note(models.Model):
    """What a player has written about a match, for nobody else to read."""

    LONGEST = 4000

    match = models.ForeignKey(Match, models.CASCADE, related_name="notes", db_index=False)
    author = models.ForeignKey(Player, models.CASCADE, related_name="match_notes")
    text = models.TextField(max_length=LONGEST)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "author"], name="one_note")]

    def __str__(self) -> str:
        return f"Notes of {self.author}"


class Mute(models.Model):
    """Hides one player's chat from another, at every table."""

    listener = models.ForeignKey(Player, models.CASCADE, related_name="mutes")
    muted = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["listener", "muted"], name="one_mute")]

    def __str__(self) -> str:
        return f"{self.listener} mutes {self.muted}"
