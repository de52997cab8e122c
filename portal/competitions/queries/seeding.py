"""The order in which entrants are seeded."""

from collections.abc import Iterable

from portal.competitions.models import Competition, Entry
from portal.ratings import elo
from portal.ratings.models import Rating


def in_seeding_order(competition: Competition, entries: Iterable[Entry]) -> list[Entry]:
    """Best first by club rating, or by site rating for those without one. The sort is stable."""
    if competition.seeding == Competition.Seeding.ROSTER:
        return list(entries)
    ratings: dict[int, float] = {}
    for club in (None, competition.club):
        listed = Rating.objects.listed(competition.game, club=club)
        entered = listed.filter(player__entries__competition=competition)
        ratings.update(entered.values_list("player", "value"))
    return sorted(entries, key=lambda entry: -ratings.get(entry.player_id, elo.START))
