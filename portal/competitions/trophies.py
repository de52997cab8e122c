from dataclasses import dataclass
from datetime import datetime

from portal.accounts.models import Player
from portal.competitions.models import Competition


@dataclass(frozen=True, slots=True)
class Podium:
    place: int
    title: str
    url: str
    date: datetime | None
    game: str


def podiums(player: Player, viewer: Player | None) -> list[Podium]:
    """A player's finishes in the top three that `viewer` may see, latest first."""
    finished = Competition.objects.visible_to(viewer).filter(status=Competition.Status.FINISHED)
    entries = player.entries.active().filter(competition__in=finished, rank__lte=3)
    found = []
    for entry in entries.select_related("competition").order_by("-competition__ends_at"):
        won, title = entry.competition, str(entry.competition)
        if entry.division:
            title += f", {won.division_name(entry.division)}"
        found.append(Podium(entry.rank or 0, title, won.get_absolute_url(), won.ends_at, won.game))
    return found
