"""What one seat of one game adds to the statistics. A new statistic starts here.

A counter is a key with a list of integers, and the tallies add up the lists that share a key.

1. Give the statistic a key below: in `career_counts` if it is about a player, or in `slice_counts`
   if it is about a game. Store `figures` to get games, win rate and scores for that key, or `[n]`
   for a plain sum.
2. Read the key in `queries/careers.py` or `queries/characters.py`.
3. Show it with a column or table in `tables/`, and add it to `portal/api/serializers/stats.py`.
4. Run `rosarium rebuild`, so that earlier games are counted too.
"""

from collections.abc import Sequence

from portal.stats.arithmetic import Counts, Figures, Meetings
from portal.stats.models import Appearance


def _shared_counts(seat: Appearance, figures: Figures) -> Counts:
    """Return the counters that both a player's totals and the site's have."""
    counts: Counts = {"all": figures}
    if seat.character:
        counts[f"character:{seat.character}"] = figures
    for category, points in seat.breakdown.items():
        counts[f"category:{category}"] = [points]
    if seat.breakdown:
        # "detailed" counts the games that have categories and traits, and is the divisor for
        # both. Over-the-table and imported results have neither.
        counts["detailed"] = counts[f"detailed:{seat.character}"] = [1]
    return counts


def career_counts(seat: Appearance, figures: Figures) -> Counts:
    """Return what the seat adds to its player's totals. `queries.careers.Profile` reads them."""
    return _shared_counts(seat, figures) | {f"place:{seat.place}": [1], "left": [int(seat.left)]}


def slice_counts(seat: Appearance, figures: Figures, table: Sequence[Appearance]) -> Counts:
    """Return what the seat adds to the site's or club's totals. `GameStats` reads them."""
    counts = _shared_counts(seat, figures)
    for trait in seat.traits.split():
        counts[f"trait:{trait}"] = figures
    if seat.position is not None:
        counts[f"position:{seat.seats}:{seat.position}"] = figures
    for rival in table:
        if seat.character and rival.character and rival.character != seat.character:
            key = f"versus:{seat.character}:{rival.character}"
            counts[key] = Meetings.of_game(seat.place, rival.place)
    return counts
