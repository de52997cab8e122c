"""Balance reports. The Edition model is in `records`, which every game's record needs."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from portal.ids import new_id
from portal.records.models import Edition


class BalanceReport(models.Model):
    """A series of games that bots play on an edition, to show how it is balanced."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="balance_reports")
    seats = models.PositiveSmallIntegerField()
    barred = models.CharField(
        max_length=60, blank=True, help_text="The first words of the moves that one bot avoids."
    )
    games_wanted = models.PositiveSmallIntegerField()
    games_played = models.PositiveSmallIntegerField(default=0)
    failure = models.TextField(blank=True, help_text="Why the series stopped early, if it did.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["edition", "seats", "barred"], name="one_series")
        ]

    def __str__(self) -> str:
        table = "Solo" if self.seats == 1 else f"{self.seats} players"
        return f"{table}, one without “{self.barred}”" if self.barred else table

    def get_absolute_url(self) -> str:
        return reverse("balance_report", args=[self.public_id])

    @property
    def is_running(self) -> bool:
        return not self.failure and self.games_played < self.games_wanted


class BalanceGame(models.Model):
    """One finished game of a report."""

    report = models.ForeignKey(BalanceReport, models.CASCADE, related_name="games")
    outcome = models.JSONField(help_text="A `bots.arena.Outcome`.")

    def __str__(self) -> str:
        return f"A game of {self.report}"
