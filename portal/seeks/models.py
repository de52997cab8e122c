from datetime import timedelta
from typing import Any, ClassVar

from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from games import AnyGame, get_game
from portal.accounts.models import Holiday, Player
from portal.clubs.models import Club
from portal.ids import new_id
from portal.matches.models import Match, Seat
from portal.matches.time_controls import ClockKind, Timed
from portal.seeks.habits import UNRELIABLE

PAGE_CLOSED_AFTER = timedelta(seconds=15)
"""A live request is not matched once its page has been silent for this long."""
BOTS_OFFERED_AFTER = timedelta(seconds=30)
MOST_KEPT = 10
HIGHEST_RATING = 4000

GAME_TERMS = ("game", "seats", "rated", "clock_kind", "bank", "increment")
"""The fields that must be equal in all the requests at one table."""
LIVE = Q(clock_kind=ClockKind.LIVE)


class SeekQuerySet(models.QuerySet["Seek"]):
    def standing(self) -> "SeekQuerySet":
        """The requests that may yet start a game."""
        return self.filter(fulfilled=False)

    def with_running(self) -> "SeekQuerySet":
        """Add `running`, the number of each request's games that its player is still playing."""
        in_play = Q(taken__match__status=Match.Status.PLAYING, taken__left_at=None)
        return self.annotate(running=Count("taken", filter=in_play))  # type: ignore[no-redef]

    def ready(self) -> "SeekQuerySet":
        """The requests that can be matched at this moment."""
        page_open = Q(seen_at__gt=timezone.now() - PAGE_CLOSED_AFTER)
        on_holiday = Q(player__in=Holiday.objects.current().values("player"))
        present = self.standing().filter((LIVE & page_open) | (~LIVE & ~on_holiday))
        able = present.filter(~_let_a_game_down(), player__user__is_active=True)
        return able.with_running().filter(Q(keep=0) | Q(running__lt=F("keep")))

    def unreliable(self) -> "SeekQuerySet":
        """The renewing requests whose player timed out in one of their games, or aborted one."""
        return self.standing().filter(_let_a_game_down())

    def alike(self, seek: "Seek") -> "SeekQuerySet":
        """The requests for the same game, seats, stakes and clock as this one."""
        return self.filter(**seek.game_terms)


def _let_a_game_down() -> Exists:
    return Exists(Seat.objects.filter(UNRELIABLE, seeks=OuterRef("pk")))


class Seek(Timed):
    """A standing request for a game with whoever else asks for one like it."""

    public_id = models.CharField(max_length=14, unique=True, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seeks")
    game = models.CharField(max_length=30)
    seats = models.PositiveSmallIntegerField()
    rated = models.BooleanField(default=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="seeks")
    min_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    max_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    keep = models.PositiveSmallIntegerField(
        default=0, help_text="The number of games to keep its player in, or 0 for a single game."
    )

    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When its player last looked.")
    fulfilled = models.BooleanField(default=False, help_text="Its single game has begun.")
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Its latest."
    )
    taken = models.ManyToManyField(
        Seat, related_name="seeks", help_text="The seats that a renewing request has found."
    )

    running: int
    """Set by `with_running`."""

    objects: ClassVar = SeekQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.rules.title} for {self.seats}"

    def get_absolute_url(self) -> str:
        return reverse("seek", args=[self.public_id])

    @property
    def rules(self) -> AnyGame:
        return get_game(self.game)

    @property
    def game_terms(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in GAME_TERMS}

    @property
    def is_live(self) -> bool:
        return self.clock_kind == ClockKind.LIVE

    @property
    def status(self) -> str:
        """A renewing request is "full" while its player has all the games that they asked for."""
        if self.fulfilled:
            return "matched"
        return "full" if self.keep and self.running >= self.keep else "waiting"

    @property
    def offers_bots(self) -> bool:
        has_waited = timezone.now() - self.created_at > BOTS_OFFERED_AFTER
        return self.is_live and has_waited and not self.fulfilled
