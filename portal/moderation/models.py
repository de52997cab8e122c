from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from portal.accounts.models import Player
from portal.ids import new_id
from portal.matches.models import ChatLine, Match, Seat

LONGEST_TEXT = 2000
LONGEST_REASON = 500
MOST_DAYS = 365


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(closed_at=None)

    def for_staff(self, staff: Player) -> "ReportQuerySet":
        """The reports that this member of staff may read: all but those that accuse them."""
        their_games = Seat.objects.filter(player=staff).values("match")
        accused = Q(player=staff) | Q(player=None, match__in=their_games)
        return self.filter(~accused | Q(reporter=staff))

    def queue(self, *, closed: bool) -> "ReportQuerySet":
        """The open reports, oldest first, or the closed ones, latest first."""
        if closed:
            return self.exclude(closed_at=None).listed().order_by("-closed_at", "pk")
        return self.open().listed().order_by("pk")

    def listed(self) -> "ReportQuerySet":
        rows = self.select_related("reporter", "player", "line", "match", "closed_by")
        return rows.defer("match__snapshot", "match__checkpoint")


class Report(models.Model):
    """A complaint to staff about a player, a game, or a line of chat.

    A line's report also names its game and its author. Chat cannot be edited, so the evidence is
    read from where it is, and not copied.
    """

    class Category(models.TextChoices):
        ABUSE = "abuse", "Abuse or harassment"
        CHEATING = "cheating", "Cheating"
        STALLING = "stalling", "Stalling, or spoiling a game"
        SPAM = "spam", "Spam"
        OTHER = "other", "Something else"

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="complaints")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    line = models.ForeignKey(ChatLine, models.CASCADE, null=True, blank=True, related_name="+")
    category = models.CharField(max_length=8, choices=Category, default=Category.OTHER)
    text = models.TextField(max_length=LONGEST_TEXT, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True, db_index=True)
    closed_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.CharField(max_length=LONGEST_REASON, blank=True, help_text="For staff only.")

    objects: ClassVar = ReportQuerySet.as_manager()

    def __str__(self) -> str:
        if self.line_id:
            return f"a line of chat by {self.player}"
        if self.match is None:
            return str(self.player)
        game = f"a game of {self.match.rules.title}"
        return f"{self.player} in {game}" if self.player else game

    def get_absolute_url(self) -> str:
        return reverse("staff_report", args=[self.public_id])

    def accused(self) -> list[Player]:
        """The accounts that it is about. For a whole game, those are all but the reporter's."""
        if self.player:
            return [self.player]
        seated = Player.objects.filter(seats__match=self.match, user__isnull=False)
        return list(seated.exclude(pk=self.reporter_id).order_by("name"))


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        """Those that have been neither lifted nor served."""
        return self.filter(Q(until=None) | Q(until__gt=timezone.now()), ended_at=None)

    def listed(self) -> "SanctionQuerySet":
        return self.select_related("player", "staff", "lifted_by", "report")


class Sanction(models.Model):
    """What staff did about an account, and why. It is kept after it has ended."""

    class Kind(models.TextChoices):
        WARNING = "warning"
        SILENCE = "silence"
        SUSPENSION = "suspension"

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="sanctions")
    staff = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    report = models.ForeignKey(
        Report, models.SET_NULL, null=True, blank=True, related_name="sanctions"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=LONGEST_REASON)
    created_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True, blank=True, help_text="Empty if it has no set end.")
    ended_at = models.DateTimeField(null=True, blank=True)
    lifted_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    lift_reason = models.CharField(max_length=LONGEST_REASON, blank=True)

    objects: ClassVar = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.player}"

    @property
    def is_in_force(self) -> bool:
        return self.ended_at is None and (self.until is None or self.until > timezone.now())
