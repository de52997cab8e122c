from typing import ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from games import AnyGame, get_game
from portal.accounts.models import Player, WordedModel
from portal.clubs.models import Club
from portal.competitions.models.reporting import BaseReport, BaseSide, Reportable
from portal.ids import new_id


class CardboardGameQuerySet(models.QuerySet["CardboardGame"]):
    def visible_to(self, player: Player | None) -> "CardboardGameQuerySet":
        return self.filter(club__in=Club.objects.visible_to(player))

    def reported(self) -> "CardboardGameQuerySet":
        return self.filter(status=Reportable.Status.REPORTED)

    def listed(self) -> "CardboardGameQuerySet":
        """Prefetch all that a list of games shows."""
        sides = models.Prefetch("sides", CardboardSide.objects.select_related("player__user"))
        return self.select_related("club", "record").prefetch_related(sides)


class CardboardGame(Reportable):
    """A game over the table that belongs to no competition. It has a record once it is confirmed.

    One that a club night has seated is "being played" until somebody enters its result.
    """

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="cardboard_games")
    game = models.CharField(max_length=30)
    rated = models.BooleanField(default=True)
    played_at = models.DateTimeField(default=timezone.now)
    maker = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who recorded it, which need not be one of its players.",
    )

    objects: ClassVar = CardboardGameQuerySet.as_manager()

    class Meta:
        ordering = ["-played_at", "-pk"]
        indexes = [
            models.Index(fields=["club", "played_at"]),
            models.Index(fields=["club", "status"]),
        ]

    def __str__(self) -> str:
        return f"{self.rules.title} of {format_date(timezone.localdate(self.played_at), 'j F')}"

    def get_absolute_url(self) -> str:
        return reverse("cardboard_game", args=[self.public_id])

    @property
    def rules(self) -> AnyGame:
        return get_game(self.game)

    @property
    def has_score_pad(self) -> bool:
        """Whether each score has a pad that adds up to it. A correction can leave a pad behind."""
        placed = [side for side in self.sides.all() if side.place]
        pads = [side.breakdown and sum(side.breakdown.values()) == side.score for side in placed]
        return bool(pads) and all(pads)


class CardboardSide(BaseSide):
    game = models.ForeignKey(CardboardGame, models.CASCADE, related_name="sides")
    player = models.ForeignKey(Player, models.PROTECT, related_name="cardboard_sides")
    character = models.CharField(max_length=30, blank=True)
    breakdown = models.JSONField(
        default=dict, blank=True, help_text="Its column of the score pad, by category."
    )

    class Meta:
        ordering = ["seat"]

    def __str__(self) -> str:
        return str(self.player)


class CardboardReport(BaseReport):
    game = models.ForeignKey(CardboardGame, models.CASCADE, related_name="reports")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_cardboard_report")
        ]

    def __str__(self) -> str:
        return f"Report {self.number} of {self.game}"


class CardboardLogLine(WordedModel):
    """A line of a game's public log, in the wordings of a competition's log."""

    game = models.ForeignKey(CardboardGame, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
