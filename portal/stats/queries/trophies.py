"""A player's trophies: their solo rank, and their podium places in competitions."""

from dataclasses import dataclass
from datetime import date

from games import AnyGame
from portal.accounts.models import Player
from portal.competitions.queries.trophies import podiums
from portal.listings.wording import ordinal
from portal.solo.models import Bar, Best


@dataclass(frozen=True, slots=True)
class Trophy:
    title: str
    detail: str
    url: str
    date: date


def trophies(player: Player, game: AnyGame, viewer: Player | None) -> list[Trophy]:
    finishes = [
        Trophy(f"{ordinal(each.place)} place", each.title, each.url, each.date.date())
        for each in podiums(player, viewer)
        if each.game == game.name and each.date
    ]
    return [*_solo_rank(player, game), *finishes]


def _solo_rank(player: Player, game: AnyGame) -> list[Trophy]:
    """Return the rank earned by the best solo score on any rated edition, if there is one."""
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
