"""What a player has won: a solo rank, and podiums in competitions."""

from dataclasses import dataclass
from datetime import date

from games import AnyGame
from portal.accounts.models import Player
from portal.solo.models import Bar, Best


@dataclass(frozen=True, slots=True)
class Trophy:
    title: str
    detail: str
    url: str
    date: date


def trophies(player: Player, game: AnyGame, viewer: Player | None) -> list[Trophy]:
    """The solo rank is from the best score on any rated edition."""
    bests = Best.objects.filter(player=player, game=game.name, period="", character="")
    bests = bests.filter(record__edition__rated=True).exclude(
        player__in=Bar.objects.values("player")
    )
    return [
        Trophy(
            best.title,
            f"Solo, {best.score} points",
            best.record.get_absolute_url(),
            best.achieved_at.date(),
        )
        for best in bests.select_related("record").order_by("-score", "achieved_at")[:1]
    ]
