"""Who goes up and down between the seasons of a league."""

from collections.abc import Mapping, Sequence

from portal.competitions.algorithms import divisions
from portal.competitions.models import Competition, Entry
from portal.competitions.queries.seeding import in_seeding_order

PROMOTED, RELEGATED = "promoted", "relegated"

Tables = Sequence[Sequence[Entry]]
"""A season's divisions from the top, each with its entries, best first."""


def form_divisions(season: Competition, last_tables: Tables) -> list[list[Entry]]:
    """The divisions of a season that has yet to begin, from the last one's final ranking."""
    entries = {e.pk: e for e in in_seeding_order(season, season.entries.placed().in_order())}
    shape = divisions.tier_sizes(
        len(entries), season.division_size, season.seats, season.tier_widths
    )
    if previous := season.previous_season():
        # Last season's finishers are named by their new entries, and leavers by 0.
        renewed = {entry.player_id: entry.pk for entry in entries.values()}
        finals = [
            [renewed.get(entry.player_id, 0) if entry.is_active else 0 for entry in table]
            for table in last_tables
        ]
        staying = {entry for table in finals for entry in table} - {0}
        newcomers = [entry for entry in entries if entry not in staying]
        old_tiers = divisions.in_tiers(finals, previous.tier_widths)
        tiers = divisions.next_season(old_tiers, staying, newcomers, previous.promoted, shape)
    else:
        tiers = divisions.seed_tiers(list(entries), shape)
    by_hand = {pk: entry.division - 1 for pk, entry in entries.items() if entry.division}
    return [[entries[pk] for pk in table] for table in divisions.with_placements(tiers, by_hand)]


def zones(season: Competition, tables: Tables) -> dict[Entry, str]:
    """Who goes up or down: by the rule until a next season exists, then by its actual divisions."""
    following = season.next_season()
    if following is None or (following.is_over and not following.entries.seeded().exists()):
        return _zones_by_rule(season, tables)
    if following.is_open:
        placed = division_numbers(form_divisions(following, tables))
    else:
        placed = {entry.player_id: entry.division or 1 for entry in following.entries.seeded()}
    climbed = tiers_climbed(season, following, placed)
    return {
        entry: PROMOTED if change > 0 else RELEGATED
        for table in tables
        for entry in table
        if (change := climbed.get(entry.player_id))
    }


def movements(season: Competition, groups: list[list[Entry]]) -> dict[Entry, str]:
    """Mark the entries in these divisions as "up" or "down" from last season, or as "new"."""
    previous = season.previous_season()
    if previous is None:
        return {}
    climbed = tiers_climbed(previous, season, division_numbers(groups))
    found = {}
    for entry in (entry for group in groups for entry in group):
        if (change := climbed.get(entry.player_id)) is None:
            found[entry] = "new"
        elif change:
            found[entry] = "up" if change > 0 else "down"
    return found


def division_numbers(tables: Tables) -> dict[int, int]:
    """Maps each player's id to their division, counted from 1."""
    return {entry.player_id: n for n, table in enumerate(tables, 1) for entry in table}


def tiers_climbed(
    season: Competition, following: Competition, placed: Mapping[int, int]
) -> dict[int, int]:
    """Maps the id of each player who finished `season` and is `placed` to the tiers they rise."""
    return {
        player: divisions.tier_of(division or 1, season.tier_widths)
        - divisions.tier_of(placed[player], following.tier_widths)
        for player, division in season.entries.seeded().active().values_list("player", "division")
        if player in placed
    }


def _zones_by_rule(season: Competition, tables: Tables) -> dict[Entry, str]:
    tiers = divisions.in_tiers(tables, season.tier_widths)
    widths = [len(tier) for tier in tiers]
    found = {}
    for level, tier in enumerate(tiers):
        up, down = divisions.movers(season.promoted, widths, level)
        for table in tier:
            for rank, entry in enumerate(table, 1):
                if entry.is_active and (rank <= up or rank > len(table) - down):
                    found[entry] = PROMOTED if rank <= up else RELEGATED
    return found
