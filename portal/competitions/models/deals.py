"""The deals of a duplicate competition, and the entrants' attempts at them."""

from typing import ClassVar

from django.db import models
from django.db.models import Case, F, Q, When
from django.urls import reverse
from django.utils import timezone

from engine import chance
from portal.competitions.models.competition import Competition, Entry
from portal.matches.models import Match


class DealQuerySet(models.QuerySet["Deal"]):
    def open(self) -> "DealQuerySet":
        return self.filter(is_closed=False)

    def closed(self) -> "DealQuerySet":
        return self.filter(is_closed=True)


class Deal(models.Model):
    """One seed, which every entrant plays alone. Its games are sealed until it is closed."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=32, help_text="In hexadecimal.")
    character = models.CharField(max_length=30, blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField()
    reminded = models.BooleanField(default=False, help_text="That it closes soon.")
    is_closed = models.BooleanField(default=False)
    par = models.OneToOneField(
        Match,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="par_of",
        help_text="The strongest bot's game. It begins with the first attempt.",
    )

    objects: ClassVar = DealQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["competition", "number"], name="one_deal")]

    def __str__(self) -> str:
        return f"Deal {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("deal", args=[self.competition.public_id, self.number])

    @property
    def character_name(self) -> str:
        characters = self.competition.rules.characters
        return next((each.label for each in characters if each.id == self.character), "")

    @property
    def seed_hash(self) -> str:
        return chance.seed_hash(int(self.seed, 16))

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.is_closed else None

    def matches(self) -> models.QuerySet[Match]:
        """Its attempts' matches, and the par game."""
        attempts = Q(pk__in=self.attempts.exclude(match=None).values("match"))
        found: models.QuerySet[Match] = Match.objects.filter(attempts | Q(pk=self.par_id))
        return found


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def scored(self) -> "AttemptQuerySet":
        """The attempts at closed deals, each with a `score` that is None unless it counts.

        Scores are read only through this, so that none of an open deal can reach a page.
        """
        counts = Q(match__record__voided=False, match__record__void_for_club=False)
        score = Case(When(counts, then=F("match__record__placings__score")))
        found: AttemptQuerySet = self.filter(deal__is_closed=True).annotate(score=score)
        return found


class Attempt(models.Model):
    """An entrant's one game at a deal. Closing a deal adds one with no match for each absentee."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="attempts")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="attempts")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True)

    objects: ClassVar = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "entry"], name="one_deal_attempt")]

    def __str__(self) -> str:
        return f"{self.entry} at {self.deal}"
