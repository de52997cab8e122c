"""Queries about the daily challenge."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Max, QuerySet, Subquery
from django.utils import timezone

from engine import Named
from games import AnyGame, all_games
from portal.accounts.models import Player
from portal.records.models import Placing
from portal.solo.models import Attempt, Challenge
from portal.solo.queries.boards import BEST_FIRST, ranked


@dataclass(frozen=True, slots=True)
class Streaks:
    """Numbers of consecutive days with a finished attempt."""

    current: int
    longest: int


def today() -> dt.date:
    """Return the date in UTC, which decides the current challenge."""
    return timezone.now().date()


def mark_to_beat(challenge: Challenge) -> Attempt | None:
    """Return the attempt of the site's own bot, whose score is the day's target."""
    marks = challenge.attempts.filter(player__kind=Player.Kind.BOT)
    return marks.select_related("player", "record").first()


def character_of(challenge: Challenge) -> Named | None:
    """Return the character that the challenge deals, or None until somebody has finished."""
    finished = challenge.attempts.exclude(record=None).values("record")[:1]
    played = (
        Placing.objects.filter(record=Subquery(finished))
        .values_list("character", flat=True)
        .first()
    )
    return next((each for each in challenge.rules.characters if each.id == played), None)


def daily_board(challenge: Challenge | None, *, bots: bool = False) -> QuerySet[Attempt]:
    """Return the finished attempts of people, or of bots, ranked."""
    finished = Attempt.objects.filter(challenge=challenge, is_bot=bots, score__isnull=False)
    return ranked(finished, BEST_FIRST).select_related("record")


def may_open(attempt: Attempt, viewer: Player | None) -> bool:
    """Until the challenge closes, only its own player may open an attempt's record."""
    record = attempt.record
    return record is not None and (attempt.player == viewer or not record.is_hidden)


def streaks_of(game: AnyGame, player: Player | None) -> Streaks:
    """Return the player's streaks. One ends when a whole day passes with no finished attempt."""
    attempts = Attempt.objects.filter(player=player, challenge__game=game.name)
    alive = attempts.filter(challenge__day__gte=today() - dt.timedelta(days=1))
    current, longest = (
        each.aggregate(most=Max("streak"))["most"] or 0 for each in (alive, attempts)
    )
    return Streaks(current, longest)


def hidden_attempts(player: Player) -> list[Attempt]:
    """Return the player's finished attempts at open challenges, which no statistic counts yet."""
    recent = Attempt.objects.filter(player=player, score__isnull=False).order_by("-pk")
    attempts = recent.select_related("challenge", "record")[: 3 * len(all_games())]
    return [attempt for attempt in attempts if attempt.record and attempt.record.is_hidden]
