"""What a solo score is measured against: the player's own best, and the steps below the ranks."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, QuerySet

from engine import Rank
from games import AnyGame
from portal.accounts.models import Player
from portal.records.models import Placing, Record


@dataclass(frozen=True, slots=True)
class Standing:
    """How a finished solo game compares."""

    score: int
    steps: list[tuple[Rank, bool]]
    """The game's house steps, each with whether it was reached. Empty once a rank is earned."""
    first_rank: Rank
    """The lowest printed rank that has to be earned."""
    can_be_best: bool
    """Whether the viewer played it, on a deal that was new to them."""
    best: int | None
    """The viewer's best before this game, if `can_be_best`."""


def personal_best(player: Player, game: AnyGame, edition: str, before: datetime) -> int | None:
    """The player's best solo score on an edition, rated or not."""
    placings = _own_attempts(player, game, edition).filter(record__played_at__lt=before)
    best: int | None = placings.aggregate(best=Max("score"))["best"]
    return best


def standing(record: Record, viewer: Player | None) -> Standing | None:
    """None unless the record is of a scored solo game. A best is told only to its owner."""
    game, edition = record.rules, record.edition_id or ""
    ranks = [rank for rank in game.solo_ranks if rank.minimum is not None]
    if record.seat_count != 1 or not ranks or (score := record.placings.all()[0].score) is None:
        return None
    is_ranked = game.solo_title(score) != game.solo_ranks[0].title
    steps = [] if is_ranked else [(step, score >= (step.minimum or 0)) for step in game.solo_steps]
    if viewer is None or not _own_attempts(viewer, game, edition).filter(record=record).exists():
        return Standing(score, steps, ranks[0], can_be_best=False, best=None)
    best = personal_best(viewer, game, edition, before=record.played_at)
    return Standing(score, steps, ranks[0], can_be_best=True, best=best)


def _own_attempts(player: Player, game: AnyGame, edition: str) -> QuerySet[Placing]:
    """The player's solo results, without guided games and second tries at a position."""
    placings = Placing.objects.filter(
        player=player,
        record__seat_count=1,
        record__edition=edition,
        record__source=Record.Source.ONLINE,
        record__voided=False,
        record__retried=False,
    )
    return placings.exclude(record__seed=game.lesson.hex_seed) if game.lesson else placings
