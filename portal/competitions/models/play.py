"""The rounds and games of a competition, and what is reported and recorded of them."""

from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.urls import reverse

from portal.accounts.models import Player
from portal.competitions.algorithms.scoring import Finish
from portal.competitions.models.competition import Competition, Entry
from portal.competitions.models.reporting import BaseReport, BaseSide, Reportable
from portal.ids import new_id
from portal.matches.models import Match


class Round(models.Model):
    """A round of a tournament, or a wave of a league."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Set once it is next.")
    started = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["competition", "number"], name="one_round")]

    def __str__(self) -> str:
        return "Final" if self.is_final else self.competition.format.round_name(self.number)


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def visible_to(self, player: Player | None) -> "FixtureQuerySet":
        return self.filter(competition__in=Competition.objects.visible_to(player))

    def in_play(self) -> "FixtureQuerySet":
        return self.filter(status__in=Fixture.IN_PLAY)

    def pending(self) -> "FixtureQuerySet":
        return self.filter(status__in=Fixture.PENDING)

    def listed(self) -> "FixtureQuerySet":
        """Prefetch all that a list of games shows, and defer the matches' large game states."""
        rows = self.select_related("match", "record").defer("match__snapshot", "match__checkpoint")
        sides = Side.objects.select_related("entry__player__user", "substitute")
        return rows.prefetch_related(
            "competition", "round__competition", models.Prefetch("sides", sides)
        )


class Fixture(Reportable):
    """One table of a round, a bye, or a challenge on a ladder."""

    PENDING = (Reportable.Status.PROPOSED, Reportable.Status.PLANNED, *Reportable.IN_PLAY)

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="fixtures")
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="fixtures")
    division = models.PositiveSmallIntegerField(null=True, blank=True)
    number = models.PositiveIntegerField(help_text="Within its round, division or ladder.")
    challenger = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    deadline = models.DateTimeField(null=True, blank=True)
    extension = models.DurationField(default=timedelta(0), help_text="Added to the deadline.")
    reminded = models.BooleanField(default=False, help_text="That the deadline is near.")
    finished_at = models.DateTimeField(null=True, blank=True)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True)
    begun = models.BooleanField(default=False, help_text="At least two sides really played.")

    objects: ClassVar = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["round_id", "pk"]

    def __str__(self) -> str:
        if self.round is None:
            return f"Challenge {self.number}"
        if self.division:
            return f"{self.division_name}, game {self.number}"
        return "Final" if self.round.is_final else f"{self.round}, {self.table_name.lower()}"

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.public_id])

    @property
    def table_name(self) -> str:
        """Its short name, for use under a heading that names the round."""
        if self.round is None or self.round.is_final:
            return str(self)
        if self.division:
            return f"Game {self.number}"
        return "Bye" if self.is_bye else f"Table {self.number}"

    @property
    def division_name(self) -> str:
        return self.competition.division_name(self.division) if self.division else ""

    @property
    def is_bye(self) -> bool:
        return self.status == self.Status.BYE

    @property
    def is_online(self) -> bool:
        return self.match_id is not None

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING

    def seated(self) -> list["Side"]:
        """The sides that are present, in the order of the match's seats and record's placings."""
        return [side for side in self.sides.all() if not side.absent]

    def side_of(self, player: Player | None) -> "Side | None":
        return next((side for side in self.seated() if side.player == player), None)

    def finishes(self) -> list[Finish]:
        return [
            Finish(side.entry_id, side.place or 0, side.score, forfeit=side.place is None)
            for side in self.sides.all()
        ]


class Side(BaseSide):
    """An entrant's seat in a fixture."""

    class Forfeit(models.TextChoices):
        NO_SHOW = "no_show", "Did not play"
        WITHDRAWN = "withdrawn", "Withdrew before playing"
        LEFT = "left", "Left the game"

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="sides")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="sides")
    line = models.PositiveSmallIntegerField(default=0, help_text="In a knockout's bracket.")
    accepted = models.BooleanField(default=True)
    withdrew = models.BooleanField(default=False, help_text="Lost the seat by a withdrawal.")
    forfeit = models.CharField(
        max_length=9, choices=Forfeit, blank=True, help_text="Why it has no place in the result."
    )
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["fixture", "entry"], name="one_side")]

    def __str__(self) -> str:
        return f"{self.substitute} for {self.entry}" if self.substitute else str(self.entry)

    @property
    def player(self) -> Player:
        return self.substitute or self.entry.player


class Report(BaseReport):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="reports")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["fixture", "number"], name="one_report")]

    def __str__(self) -> str:
        return f"Report {self.number} of {self.fixture}"


class LadderEvent(models.Model):
    """A change to a ladder's order. The rungs come from replaying these, corrections and all."""

    class Kind(models.TextChoices):
        JOIN = "join"
        LEAVE = "leave"
        RESULT = "result"
        DROP = "drop"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="ladder_events")
    kind = models.CharField(max_length=6, choices=Kind)
    entries = models.ManyToManyField(Entry, related_name="+")
    fixture = models.OneToOneField(Fixture, models.CASCADE, null=True, blank=True)
    rungs = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind


class Nudge(models.Model):
    """A queue entry: this fixture's match or record has changed, and its result must be read again.

    A match ends under its own lock, and taking the competition's lock then could deadlock with an
    organiser, who takes the two in the opposite order. So the match only adds this row.
    """

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.fixture)
