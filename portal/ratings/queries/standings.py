"""Players' ranks and rating histories."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import F, Max, Q, QuerySet, Window
from django.db.models.functions import Rank
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ratings.models import Rating, RatingChange
from portal.records.models import Record

IDLE_AFTER = timedelta(days=180)
HISTORY_POINTS = 100
SHOWN_FIELDS = ("public_id", "played_at", "source")


@dataclass(frozen=True)
class Standing:
    """A rating with its rank, and as much of its history as the viewer may see."""

    rating: Rating
    viewer: Player | None

    @cached_property
    def rank(self) -> int | None:
        """The rank among active players, or None if the player is idle."""
        ratings = Rating.objects.ranked_players().filter(list=self.rating.list_id)
        since = _active_since(ratings)
        if since is None or not ratings.filter(pk=self.rating.pk, last_played__gte=since).exists():
            return None
        return 1 + ratings.filter(last_played__gte=since, value__gt=self.rating.value).count()

    @cached_property
    def history(self) -> list[RatingChange]:
        """The rating after each visible game, thinned evenly to at most HISTORY_POINTS."""
        rating = self.rating
        numbers = range(rating.games, 0, -math.ceil(rating.games / HISTORY_POINTS))
        changes = RatingChange.objects.filter(
            list=rating.list_id, player=rating.player_id, games__in=numbers
        )
        # A bot in several seats has several changes for one game. Keep one.
        by_number = {change.games: change for change in changes.order_by("games")}
        ids = [change.record_id for change in by_number.values()]
        records = Record.objects.visible_to(self.viewer).only(*SHOWN_FIELDS).in_bulk(ids)
        shown = [change for change in by_number.values() if change.record_id in records]
        for change in shown:
            change.record = records[change.record_id]
        return shown


def ranked(ratings: QuerySet[Rating], *, idle: bool) -> QuerySet[Rating]:
    """Annotate one list's ratings with their `rank`. Idle players are included only if `idle`."""
    if not idle and (since := _active_since(ratings)):
        ratings = ratings.filter(last_played__gte=since)
    return ratings.annotate(rank=Window(Rank(), order_by=F("value").desc()))


def standings(player: Player, game: str, viewer: Player | None) -> list[Standing]:
    """Return the player's standings on the site, practice and visible clubs' lists."""
    visible = Q(list__club=None) | Q(list__club__in=Club.objects.visible_to(viewer))
    ratings = player.ratings.filter(visible, list__game=game).select_related("list__club")
    return [Standing(each, viewer) for each in ratings.order_by("-list__pool", "-games", "list_id")]


def _active_since(ratings: QuerySet[Rating]) -> datetime | None:
    """Return the time before which a player's last game makes them idle.

    It is measured back from the list's latest game, not from now, so that a list of old imported
    results is not empty.
    """
    latest: datetime | None = ratings.aggregate(latest=Max("last_played"))["latest"]
    return latest and min(latest, timezone.now()) - IDLE_AFTER
