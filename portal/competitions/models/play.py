import re
from typing import ClassVar

from django.db import models
from django.utils import timezone

from portal.accounts.models import Player
from portal.competitions.arithmetic.standings import Finish
from portal.competitions.models.competition import Competition, Entry
from portal.ids import new_id
from portal.matches.models import Match
from portal.records.models import Record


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
        if self.is_final:
            return "Final"
        if not self.competition.is_league:
            return f"Round {self.number}"
        return f"Wave {self.number}" if self.competition.waves > 1 else "The season"


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def visible_to(self, player: Player | None) -> "FixtureQuerySet":
        return self.filter(competition__in=Competition.objects.visible_to(player))

    def in_play(self) -> "FixtureQuerySet":
        return self.filter(status__in=Fixture.IN_PLAY)

    def pending(self) -> "FixtureQuerySet":
        return self.filter(status__in=Fixture.PENDING)

    def listed(self) -> "FixtureQuerySet":
        """With all that is shown of each, and without the matches' positions."""
        rows = self.select_related("match", "record").defer("match__snapshot", "match__checkpoint")
        sides = Side.objects.select_related("entry__player__user", "substitute")
        return rows.prefetch_related(
            "competition", "round__competition", models.Prefetch("sides", sides)
        )


class Fixture(models.Model):
    """One table of a round, a bye, or a challenge on a ladder."""

    class Status(models.TextChoices):
        PROPOSED = "proposed", "Awaiting an answer"
        PLANNED = "planned", "To come"
        PLAYING = "playing", "Being played"
        REPORTED = "reported", "Awaiting confirmation"
        FINISHED = "finished", "Finished"
        VOID = "void", "Void"
        BYE = "bye", "Bye"

    IN_PLAY = (Status.PLAYING, Status.REPORTED)
    PENDING = (Status.PROPOSED, Status.PLANNED, *IN_PLAY)

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="fixtures")
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="fixtures")
    division = models.PositiveSmallIntegerField(null=True, blank=True)
    number = models.PositiveIntegerField(help_text="Within its round, division or ladder.")
    challenger = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.PLANNED)
    deadline = models.DateTimeField(null=True, blank=True)
    reminded = models.BooleanField(default=False, help_text="That the deadline is near.")
    finished_at = models.DateTimeField(null=True, blank=True)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True)
    record = models.OneToOneField(Record, models.SET_NULL, null=True, blank=True)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    revision = models.PositiveIntegerField(default=0, help_text="Counts the results reported.")
    disputed = models.BooleanField(default=False)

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
        return f"/fixtures/{self.public_id}/"

    @property
    def table_name(self) -> str:
        """Its name beneath the heading of its round."""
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
    def is_in_play(self) -> bool:
        return self.status in self.IN_PLAY

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING

    @property
    def has_result(self) -> bool:
        return self.status == self.Status.FINISHED

    def seated(self) -> list["Side"]:
        """Those who sat down, in the order of the match's seats and the record's placings."""
        return [side for side in self.sides.all() if not side.absent]

    def side_of(self, player: Player | None) -> "Side | None":
        return next((side for side in self.seated() if side.player == player), None)

    def finishes(self) -> list[Finish]:
        return [
            Finish(side.entry_id, side.place or 0, side.score, forfeit=side.place is None)
            for side in self.sides.all()
        ]


class Side(models.Model):
    """An entrant's seat in a fixture. In a result, a side without a place has forfeited."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="sides")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="sides")
    seat = models.PositiveSmallIntegerField()
    line = models.PositiveSmallIntegerField(default=0, help_text="In a knockout's bracket.")
    accepted = models.BooleanField(default=True)
    absent = models.BooleanField(default=False)
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["fixture", "entry"], name="one_side")]

    def __str__(self) -> str:
        return f"{self.substitute} for {self.entry}" if self.substitute else str(self.entry)

    @property
    def player(self) -> Player:
        return self.substitute or self.entry.player


class LadderEvent(models.Model):
    """A ladder's order is these replayed, so that a corrected result puts all later ones right."""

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


class LogLineQuerySet(models.QuerySet["LogLine"]):
    def listed(self) -> "LogLineQuerySet":
        lines = self.select_related("actor", "player", "other")
        return lines.prefetch_related("fixture__sides__entry__player", "fixture__sides__substitute")


class LogLine(models.Model):
    """A line of the public log. Names are filled in on reading, so they follow their players."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    template = models.TextField(help_text="May hold {player}, {other} and seats, such as {0}.")
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, blank=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    other = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=300, blank=True)

    objects: ClassVar = LogLineQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        names = {"player": str(self.player), "other": str(self.other)}
        if self.fixture:
            names |= {str(side.seat): str(side) for side in self.fixture.sides.all()}
        return re.sub(r"\{(\w+)\}", lambda at: names.get(at[1], "someone"), self.template)


class Nudge(models.Model):
    """A fixture's match or record has changed.

    It is a row of its own because a match ends under its own lock, and must not wait for the
    competition's: organisers take the two the other way round.
    """

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.fixture)
