"""The filter values that the statistics queries take."""

from dataclasses import dataclass

from django.db.models import Q

from games import AnyGame
from portal.clubs.models import Club
from portal.listings.forms import ALL
from portal.stats.models import Company

STANDARD = "standard"
"""As an edition: any that ships with the game, and results that have no edition."""
COMPANIES = {
    "false": [Company.PEOPLE, Company.MIXED],
    "none": [Company.PEOPLE],
    "true": list(Company),
}
"""Maps each value of the `bots` filter to the kinds of seat that it includes."""


@dataclass(frozen=True, slots=True)
class Selection:
    """Says which seats to include in some figures."""

    game: AnyGame
    seats: int | None = None
    period: str = ""
    band: str = ""
    edition: str = ALL
    club: Club | None = None
    bots: str = "false"

    def edition_filter(self) -> Q:
        if self.edition == STANDARD:
            return Q(edition__in=[*(each.id for each in self.game.editions.values()), ""])
        return Q() if self.edition == ALL else Q(edition=self.edition)

    def slice_filter(self) -> Q:
        """Return the conditions on a `Slice`, other than its period and club."""
        wanted = Q(game=self.game.name, company__in=COMPANIES[self.bots]) & self.edition_filter()
        wanted &= Q(seats=self.seats) if self.seats else Q(seats__gt=1)
        return wanted & Q(band=self.band) if self.band else wanted
