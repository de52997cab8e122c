"""Top-three finishes, for a competition's podium and a player's trophies alike."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from portal.accounts.models import Player
from portal.competitions.models import Competition, Entry
from portal.competitions.queries.deals import contested_attempts
from portal.competitions.queries.lookups import played_sides


@dataclass(frozen=True, slots=True)
class Podium:
    place: int
    title: str
    url: str
    date: datetime | None
    game: str


def winners() -> QuerySet[Entry]:
    """The top three of each final ranking, unless they withdrew or never played against a rival."""
    ranked = Entry.objects.active().filter(competition__status=Competition.Status.FINISHED)
    has_played = Exists(played_sides().filter(entry=OuterRef("pk")))
    has_played_a_deal = Exists(contested_attempts().filter(entry=OuterRef("pk")))
    found: QuerySet[Entry] = ranked.filter(has_played | has_played_a_deal, rank__lte=3)
    return found


def podium(competition: Competition) -> list[Entry]:
    """The winners of a competition, or of a league's first division, best first."""
    own = winners().filter(competition=competition).exclude(division__gt=1)
    return list(own.select_related("player").order_by("rank"))


def podiums(player: Player, viewer: Player | None) -> list[Podium]:
    """A player's finishes in the top three that `viewer` may see, latest first."""
    entries = winners().filter(
        player=player, competition__in=Competition.objects.visible_to(viewer)
    )
    found = []
    for entry in entries.select_related("competition").order_by("-competition__ends_at"):
        won, title = entry.competition, str(entry.competition)
        if entry.division:
            title += f", {won.division_name(entry.division)}"
        found.append(Podium(entry.rank or 0, title, won.get_absolute_url(), won.ends_at, won.game))
    return found
