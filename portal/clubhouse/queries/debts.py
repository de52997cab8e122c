"""What members owe their club: games to play, challenges to answer and results to confirm."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import Player
from portal.cardboard.models import CardboardGame
from portal.clubs.models import Club
from portal.competitions.models import Competition, Deal, Fixture, Side
from portal.competitions.queries.deals import owing

Status = Fixture.Status

FORGOTTEN_AFTER = timedelta(days=7)
"""A night's casual table that has no result by then is taken not to have been played."""


class Task(models.TextChoices):
    PLAY = "play", "Play"
    ANSWER = "answer", "Answer"
    REPORT = "report", "Enter the result"
    CONFIRM = "confirm", "Confirm"


@dataclass(frozen=True, slots=True)
class Debt:
    task: Task
    title: str
    rivals: list[Player]
    path: str
    due: datetime | None = None


def debts_by_player(club: Club, players: Iterable[Player]) -> dict[Player, list[Debt]]:
    """The debts of those of these players who have any. Each list has the most urgent first."""
    wanted = {player.pk: player for player in players}
    found = defaultdict(list)
    for source in (_of_fixtures, _of_deals, _of_cardboard_games):
        for player_id, debt in source(club, list(wanted)):
            if player_id in wanted:
                found[wanted[player_id]].append(debt)
    now = timezone.now()
    return {
        player: sorted(debts, key=lambda debt: debt.due or now) for player, debts in found.items()
    }


def _of_fixtures(club: Club, ids: list[int]) -> Iterator[tuple[int, Debt]]:
    theirs = Side.objects.filter(Q(entry__player__in=ids) | Q(substitute__in=ids))
    fixtures = Fixture.objects.filter(
        competition__club=club,
        competition__status=Competition.Status.RUNNING,
        status__in=[Status.PROPOSED, *Fixture.IN_PLAY],
        pk__in=theirs.values("fixture"),
    )
    for fixture in fixtures.listed().prefetch_related("reports"):
        title, sides = f"{fixture.competition}: {fixture}", fixture.seated()
        for side in sides:
            if fixture.status == Status.PROPOSED:
                task = None if side.accepted else Task.ANSWER
            else:
                task = _task_in_play(fixture, side.player, Task.PLAY)
            if task and side.entry.is_active:
                rivals = [other.player for other in sides if other != side]
                path = fixture.get_absolute_url()
                yield side.player.pk, Debt(task, title, rivals, path, fixture.deadline)


def _of_deals(club: Club, ids: list[int]) -> Iterator[tuple[int, Debt]]:
    deals = Deal.objects.open().filter(
        competition__club=club, competition__status=Competition.Status.RUNNING
    )
    for deal in deals.select_related("competition"):
        title, path = f"{deal.competition}: {deal}", deal.competition.get_absolute_url()
        for player_id in owing(deal).filter(player__in=ids).values_list("player", flat=True):
            yield player_id, Debt(Task.PLAY, title, [], path, deal.closes_at)


def _of_cardboard_games(club: Club, ids: list[int]) -> Iterator[tuple[int, Debt]]:
    lately = Q(status=Status.PLAYING, played_at__gt=timezone.now() - FORGOTTEN_AFTER)
    games = club.cardboard_games.filter(lately | Q(status=Status.REPORTED), sides__player__in=ids)
    for game in games.distinct().listed().prefetch_related("reports"):
        players = [side.player for side in game.sides.all()]
        for player in players:
            if task := _task_in_play(game, player, Task.REPORT):
                rivals = [other for other in players if other != player]
                yield player.pk, Debt(task, str(game), rivals, game.get_absolute_url())


def _task_in_play(game: Fixture | CardboardGame, player: Player, unplayed: Task) -> Task | None:
    """A guest cannot confirm, and neither can someone who has already reported."""
    if game.status == Status.PLAYING:
        return unplayed
    has_reported = any(report.author_id == player.pk for report in game.reports.all())
    return Task.CONFIRM if player.user_id and not has_reported else None
