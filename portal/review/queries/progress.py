"""Where a player's points go, over their latest reviewed games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from django.db.models import F, Q

from games import AnyGame
from portal.accounts.models import Player
from portal.records.models import ORDER_OF_PLAY, Record
from portal.review.models import SeatReview
from portal.review.wording import round_name

LATEST = 50


@dataclass(frozen=True, slots=True)
class ReviewedGame:
    record: str
    seat: int
    played_at: datetime
    character: str
    coached: bool
    points_lost: float
    luck: float
    losses: list[tuple[int, str, float]]


@dataclass(frozen=True, slots=True)
class Share:
    """The points lost in one round, on one kind of action, or with one character."""

    label: str
    per_game: float
    games: int


@dataclass(frozen=True, slots=True)
class PointsLost:
    game: AnyGame
    games: list[ReviewedGame]
    """Oldest first."""

    @property
    def per_game(self) -> float | None:
        return fmean(each.points_lost for each in self.games) if self.games else None

    def by_round(self) -> list[Share]:
        losses = sorted(loss for each in self.games for loss in each.losses)
        return self._shares((round_name(round), loss) for round, _, loss in losses)

    def by_action(self) -> list[Share]:
        shares = self._shares((kind, loss) for each in self.games for _, kind, loss in each.losses)
        return sorted(shares, key=lambda share: -share.per_game)

    def by_character(self) -> list[Share]:
        shares = [
            Share(character.label, fmean(lost), len(lost))
            for character in self.game.characters
            if (lost := [each.points_lost for each in self.games if each.character == character.id])
        ]
        return sorted(shares, key=lambda share: -share.per_game)

    def _shares(self, losses: Iterable[tuple[str, float]]) -> list[Share]:
        totals: dict[str, float] = defaultdict(float)
        for label, loss in losses:
            totals[label] += loss
        count = len(self.games)
        return [Share(label, total / count, count) for label, total in totals.items()]


def points_lost(
    player: Player, viewer: Player | None, game: AnyGame, only: Q | None = None
) -> PointsLost:
    """The player's latest reviewed games that the viewer may see. `only` filters the records."""
    records = Record.objects.visible_to(viewer).filter(only or Q(), game=game.name)
    seats = SeatReview.objects.played_by(player).filter(review__record__in=records)
    latest = seats.order_by(*(F(f"review__record__{name}").desc() for name in ORDER_OF_PLAY))
    rows = latest.values_list(
        *("review__record__public_id", "seat", "review__record__played_at"),
        *("review__record__placings__character", "review__record__coached"),
        *("points_lost", "luck", "losses"),
    )
    return PointsLost(game, [ReviewedGame(*row) for row in rows[:LATEST]][::-1])
