"""Ranks the solo boards, and describes the titles that scores earn."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.db.models import Model, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from engine.game import Named
from games import AnyGame, all_games
from portal.accounts.models import Player
from portal.solo.models import Bar, Best

M = TypeVar("M", bound=Model)

BEST_FIRST = ("-score", "achieved_at", "player_id")
HIGHEST_MEAN_FIRST = ("provisional", "-mean", "achieved_at", "player_id")


@dataclass(frozen=True, slots=True)
class Goal:
    """The next solo rank, and how many more points it needs."""

    title: str
    points: int


def solo_games() -> list[AnyGame]:
    return [game for game in all_games() if game.solo_ranks]


def ranked(entries: QuerySet[M], order: tuple[str, ...]) -> QuerySet[M]:
    """Sort the entries and annotate each with its `rank`, omitting barred and deleted accounts."""
    unlisted = Q(player__in=Bar.objects.values("player")) | Q(player__kind=Player.Kind.FORMER)
    shown = entries.exclude(unlisted).select_related("player__user")
    board: Any = shown.annotate(rank=Window(RowNumber(), order_by=order)).order_by(*order)
    return cast(QuerySet[M], board)


def own_entry(board: QuerySet[M], player: Player | None) -> M | None:
    """Return the player's entry with its `rank`, whichever page of the board it is on.

    Filtering by player restarts the window function at 1, so the entries ahead are counted instead.
    """
    entry = board.filter(player=player).first() if player else None
    if entry is not None:
        ahead, level = Q(pk__in=[]), Q()
        for term in map(str, board.query.order_by):
            name = term.removeprefix("-")
            ahead |= level & Q((f"{name}__{'lt' if name == term else 'gt'}", getattr(entry, name)))
            level &= Q((name, getattr(entry, name)))
        entry.rank = 1 + board.filter(ahead).values("pk").count()  # type: ignore[attr-defined]
    return entry


def next_goal(game: AnyGame, score: int) -> Goal | None:
    goals = (Goal(r.title, r.minimum - score) for r in game.solo_ranks if r.minimum is not None)
    return next((goal for goal in goals if goal.points > 0), None)


def rank_ranges(game: AnyGame) -> dict[str, str]:
    """Map each solo rank's title to its range of scores in words, highest rank first."""
    ranges = []
    for rank, above in zip(game.solo_ranks, [*game.solo_ranks[1:], None], strict=False):
        if above is None or above.minimum is None:
            ranges.append((rank.title, f"{rank.minimum} or more"))
        elif rank.minimum is None:
            ranges.append((rank.title, f"under {above.minimum}"))
        else:
            ranges.append((rank.title, f"{rank.minimum} to {above.minimum - 1}"))
    return dict(reversed(ranges))


def bests_by_character(
    player: Player, game: AnyGame, edition: str
) -> list[tuple[Named, Best | None]]:
    rows = Best.objects.filter(player=player, edition=edition, period="").select_related("record")
    bests = {best.character: best for best in rows}
    return [(character, bests.get(character.id)) for character in game.characters]


def is_barred(player: Player | None) -> bool:
    return player is not None and Bar.objects.filter(player=player).exists()
