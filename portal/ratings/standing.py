"""Ranks and histories on the rating lists."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import F, Max, Q, QuerySet, Window
from django.db.models.functions import Rank

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ratings.models import Rating, RatingChange
from portal.records.models import Record

IDLE_AFTER = timedelta(days=180)
HISTORY_POINTS = 100


@dataclass(frozen=True)
class Standing:
    """A rating, as a viewer may see it."""

    rating: Rating
    viewer: Player | None

    @cached_property
    def rank(self) -> int | None:
        """Among those who are not idle."""
        ratings = Rating.objects.filter(list=self.rating.list_id)
        since = _active_since(ratings)
        if since is None or self.rating.last_played < since:
            return None
        return 1 + ratings.filter(last_played__gte=since, value__gt=self.rating.value).count()

    @cached_property
    def history(self) -> list[RatingChange]:
        """After each game that the viewer may see; in a long career, after every nth."""
        rating = self.rating
        numbers = range(rating.games, 0, -math.ceil(rating.games / HISTORY_POINTS))
        changes = RatingChange.objects.filter(
            list=rating.list_id, player=rating.player_id, games__in=numbers
        )
        # A bot in several seats has several changes with one number.
        by_number = {change.games: change for change in changes.order_by("games")}
        ids = [change.record_id for change in by_number.values()]
        records = Record.objects.visible_to(self.viewer).only("public_id").in_bulk(ids)
        shown = [change for change in by_number.values() if change.record_id in records]
        for change in shown:
            change.record = records[change.record_id]
        return shown


def ranked(ratings: QuerySet[Rating], *, idle: bool) -> QuerySet[Rating]:
    """One list, with each row's `rank`."""
    if not idle and (since := _active_since(ratings)):
        ratings = ratings.filter(last_played__gte=since)
    return ratings.annotate(rank=Window(Rank(), order_by=F("value").desc()))


def standings(player: Player, game: str, viewer: Player | None) -> list[Standing]:
    """On the site list, the practice list and each club's list that the viewer may see."""
    in_sight = Q(list__club=None) | Q(list__club__in=Club.objects.visible_to(viewer))
    ratings = player.ratings.filter(in_sight, list__game=game).select_related("list__club")
    return [Standing(each, viewer) for each in ratings.order_by("-list__pool", "-games", "list_id")]


def _active_since(ratings: QuerySet[Rating]) -> datetime | None:
    """Idleness runs to the list's latest game, so that a club's old results still make a list."""
    latest: datetime | None = ratings.aggregate(latest=Max("last_played"))["latest"]
    return latest and latest - IDLE_AFTER
