from django.db import models

from portal.records.models import Edition, Record


class ParSeries(models.Model):
    """The solo games that bots play to find the par of an edition that was not shipped with one."""

    edition = models.OneToOneField(Edition, models.CASCADE, primary_key=True, related_name="+")
    courses = models.JSONField(default=list, help_text="A `bots.par.Course` for each game.")
    games_played = models.PositiveSmallIntegerField(default=0)
    failed = models.BooleanField(default=False, help_text="A game broke down, so there is no par.")

    class Meta:
        verbose_name_plural = "par series"

    def __str__(self) -> str:
        return f"Par of {self.edition_id}"


class Ledger(models.Model):
    """The source of every point in a finished game."""

    record = models.OneToOneField(Record, models.CASCADE, primary_key=True, related_name="+")
    seats = models.JSONField(
        help_text="Each seat's list of `engine.Points`. Empty if the game cannot be traced."
    )

    def __str__(self) -> str:
        return f"Ledger of {self.record}"
