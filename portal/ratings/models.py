from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ratings import elo
from portal.records.models import Record, RecordQuerySet


class RatingList(models.Model):
    """A game's site list or practice list (which `pool` says), or its list for one club."""

    game = models.CharField(max_length=30)
    pool = models.CharField(max_length=8, choices=Record.Pool, blank=True)
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "pool"], condition=Q(club=None), name="one_list_a_pool"
            ),
            models.UniqueConstraint(fields=["game", "club"], name="one_list_a_club"),
        ]

    def __str__(self) -> str:
        return f"{self.game}: {self.club or self.pool}"

    def get_absolute_url(self) -> str:
        query = {"game": self.game}
        if self.club:
            query["club"] = self.club.slug
        elif self.pool == Record.Pool.PRACTICE:
            query["practice"] = "true"
        return reverse("ratings", query=query)

    @property
    def slug(self) -> str:
        """Identifies the list among its game's lists: "site", "practice" or "club:SLUG"."""
        return f"club:{self.club.slug}" if self.club else self.pool

    @property
    def title(self) -> str:
        return str(self.club or self.pool.capitalize())

    def records(self) -> RecordQuerySet:
        """Return the records that this list rates."""
        records: RecordQuerySet = Record.objects.counted().filter(game=self.game)
        if self.club_id:
            return records.of_club(self.club_id).filter(rated=True, seat_count__gt=1)
        return records.filter(pool=self.pool)


class RatingQuerySet(models.QuerySet["Rating"]):
    def ranked_players(self) -> "RatingQuerySet":
        """Exclude deleted accounts, whose ratings are kept only to compute their opponents'."""
        return self.exclude(player__kind=Player.Kind.FORMER)

    def listed(
        self, game: str, *, practice: bool = False, club: Club | None = None
    ) -> "RatingQuerySet":
        """Return the ratings on one list, highest first."""
        pool = "" if club else Record.Pool.PRACTICE if practice else Record.Pool.SITE
        found = self.ranked_players().filter(list__game=game, list__pool=pool, list__club=club)
        return found.select_related("player").order_by("-value", "player_id")


class Rating(models.Model):
    """A player's current rating on one list."""

    list = models.ForeignKey(RatingList, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    value = models.FloatField(default=elo.START)
    games = models.PositiveIntegerField(default=0)
    peak = models.FloatField(default=0, help_text="The highest value after any game.")
    last_played = models.DateTimeField()

    objects: ClassVar = RatingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["list", "player"], name="one_rating")]
        indexes = [
            models.Index(fields=["list", "-value"]),
            models.Index(fields=["list", "last_played"]),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.value:.0f}"

    @property
    def provisional(self) -> bool:
        return self.games < elo.PROVISIONAL_GAMES


class RatingChange(models.Model):
    """The change to one seat's rating in one game. A list's changes are stored in order of play."""

    list = models.ForeignKey(RatingList, models.CASCADE, related_name="changes", db_index=False)
    record = models.ForeignKey(Record, models.CASCADE, related_name="rating_changes")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes")
    played_at = models.DateTimeField()
    before = models.FloatField()
    after = models.FloatField()
    # A copy of the player's Rating after the game, used to restore it when later games are
    # undone. `value` differs from `after` only for a bot that held several seats.
    value = models.FloatField()
    games = models.PositiveIntegerField()
    peak = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["record", "list", "seat"], name="rated_once")
        ]
        indexes = [
            models.Index(fields=["list", "played_at"]),
            models.Index(fields=["list", "player", "games"]),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.gain:+.0f}"

    @property
    def gain(self) -> float:
        return self.after - self.before


class StaleMark(models.Model):
    """A queue entry: the list must be recomputed from the games played at `since` onwards.

    It is not a field of the list, so that a game can end while a long recomputation holds the
    list's lock.
    """

    list = models.ForeignKey(RatingList, models.CASCADE, related_name="stale_marks")
    since = models.DateTimeField()
    resume_after = models.JSONField(
        null=True, help_text="Set part-way through: the sequence and id of the last game applied."
    )

    def __str__(self) -> str:
        return f"{self.list} from {self.since}"
