"""What the home page and the API show of the house club."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q, QuerySet

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.competitions.models import Competition, Entry
from portal.competitions.queries.deals import deals_to_begin
from portal.competitions.queries.rankings import ranked_tables
from portal.houseclub.models import HouseClub

MOST_LISTED = 8
LEADERS = 3
REMEMBER_LEADERS = 60
"""Seconds. A change to the competition shows at once, and only a player's new name waits."""


class Leader(NamedTuple):
    name: str
    figure: str


@dataclass(frozen=True, slots=True)
class Listing:
    """A competition that is open or under way, as one viewer sees it."""

    competition: Competition
    entered: int
    leaders: list[Leader]
    is_last_season: bool
    """This season has no results yet, so the leaders are those of the one before."""
    entry: Entry | None
    can_play: bool
    """It has a deal that the viewer could begin now, entering first if need be."""

    @property
    def can_enter(self) -> bool:
        is_in = self.entry is not None and self.entry.status != Entry.Status.ASKED
        return self.competition.takes_entries and not is_in


def current_club() -> Club | None:
    """The house club, if it is switched on."""
    house = HouseClub.objects.filter(is_on=True).select_related("club").first()
    return house.club if house else None


def listings(club: Club, viewer: Player | None) -> list[Listing]:
    """The club's competitions, with the deals first, since anyone can play one at once."""
    entered = Count("entries", filter=Q(entries__status=Entry.Status.ENTERED))
    current: QuerySet[Any] = club.competitions.under_way().annotate(entered=entered)
    competitions = sorted(current, key=_listed_order)[:MOST_LISTED]
    entries: dict[int, Entry] = {}
    unplayed: set[int] = set()
    if viewer:
        own = viewer.entries.filter(competition__in=competitions)
        entries = {e.competition_id: e for e in own.exclude(status=Entry.Status.WITHDRAWN)}
        unplayed = set(deals_to_begin(viewer).values_list("competition", flat=True))
    return [
        Listing(
            each,
            each.entered,
            *_remembered_leaders(each),
            entry=entries.get(each.pk),
            can_play=each.format.has_deals and (each.pk in unplayed or each.pk not in entries),
        )
        for each in competitions
    ]


def _listed_order(competition: Competition) -> tuple[bool, str, int]:
    return not competition.format.has_deals, competition.name, competition.pk


def _remembered_leaders(competition: Competition) -> tuple[list[Leader], bool]:
    """Standings take a pass over every result, too slow for each visit to the home page."""
    key = f"houseclub.leaders.{competition.public_id}.{competition.version}"
    found: tuple[list[Leader], bool] | None = cache.get(key)
    if found is None:
        leaders = _leaders(competition)
        previous = competition.previous_season() if competition.season > 1 else None
        found = (_leaders(previous), True) if previous and not leaders else (leaders, False)
        cache.set(key, found, REMEMBER_LEADERS)
    return found


def _leaders(competition: Competition) -> list[Leader]:
    """The top of its first table. Where points decide, only those who have played are named."""
    format = competition.format
    rows = [row for table in ranked_tables(competition)[:1] for row in table.rows[:LEADERS]]
    return [
        Leader(str(row.entry), format.figure(row))
        for row in rows
        if row.entry.is_active and (row.standing.games or not format.has_points)
    ]
