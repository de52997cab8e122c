"""Reading the solo boards."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.db.models import Model, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest

from engine.game import Named, Rank
from games import AnyGame, all_games
from portal.accounts.models import Player
from portal.refusals import Refusal
from portal.solo.models import Bar, Best, LastTen
from portal.stats.filters import Filters, choice, flag, game_in

M = TypeVar("M", bound=Model)

BEST_FIRST = ("-score", "achieved_at", "player_id")
STEADIEST_FIRST = ("provisional", "-mean", "achieved_at", "player_id")


@dataclass(frozen=True, slots=True)
class Goal:
    """The next rank up, and the points that a score is short of it."""

    title: str
    points: int


class LastTenFilters(Filters):
    edition = choice("Edition", "An edition's id or name. By default, the current one.")
    bots = flag("Bots' board", "The bots' own board.")

    def prepare(self) -> None:
        self.offer_editions()

    def board(self) -> QuerySet[Any]:
        return ranked(LastTen.objects.filter(self._wanted()), STEADIEST_FIRST)

    def _wanted(self) -> Q:
        return Q(edition=self.cleaned_data["edition"], is_bot=self.cleaned_data["bots"])


class BestFilters(LastTenFilters):
    character = choice("Character", "Only games with this character.")
    period = choice("Period", "A year such as 2026, or a month such as 2026-03.")

    field_order = ["character", "period"]

    def prepare(self) -> None:
        super().prepare()
        self.offer("character", [("", "Any"), *((c.id, c.label) for c in self.game.characters)])
        self.offer_periods()

    def board(self) -> QuerySet[Any]:
        data = self.cleaned_data
        bests = Best.objects.filter(
            self._wanted(), period=data["period"], character=data["character"]
        )
        return ranked(bests, BEST_FIRST).select_related("record")


def solo_games() -> list[AnyGame]:
    return [game for game in all_games() if game.solo_ranks]


def solo_game_in(request: HttpRequest) -> AnyGame:
    game = game_in(request, solo_games())
    if not game.solo_ranks:
        raise Refusal(f"{game.title} has no solo game.", "no_solo")
    return game


def ranked(entries: QuerySet[M], order: tuple[str, ...]) -> QuerySet[M]:
    """In order, with each row's `rank`, and without barred accounts."""
    shown = entries.exclude(player__in=Bar.objects.values("player")).select_related("player__user")
    board: Any = shown.annotate(rank=Window(RowNumber(), order_by=order)).order_by(*order)
    return cast(QuerySet[M], board)


def own_entry(board: QuerySet[M], player: Player | None) -> M | None:
    """A player's row of a ranked board, wherever it is."""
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


def rank_ranges(game: AnyGame) -> list[tuple[Rank, str]]:
    """Each rank with its scores in words, highest first."""
    ranges = []
    for rank, above in zip(game.solo_ranks, [*game.solo_ranks[1:], None], strict=False):
        if above is None or above.minimum is None:
            ranges.append((rank, f"{rank.minimum} or more"))
        elif rank.minimum is None:
            ranges.append((rank, f"under {above.minimum}"))
        else:
            ranges.append((rank, f"{rank.minimum} to {above.minimum - 1}"))
    return ranges[::-1]


def bests_by_character(
    player: Player, game: AnyGame, edition: str
) -> list[tuple[Named, Best | None]]:
    rows = Best.objects.filter(player=player, edition=edition, period="").select_related("record")
    bests = {best.character: best for best in rows}
    return [(character, bests.get(character.id)) for character in game.characters]


def is_barred(player: Player | None) -> bool:
    return player is not None and Bar.objects.filter(player=player).exists()
