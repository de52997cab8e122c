"""A league's divisions, its fixture list, and the step from one season to the next."""

from collections import Counter, defaultdict
from copy import copy

from django.db.models import Max
from django.utils import timezone

from portal.competitions.announcements import log, tell
from portal.competitions.arithmetic import divisions
from portal.competitions.arithmetic.tables import cut, even_sizes
from portal.competitions.fixtures import add_fixture, start_fixture
from portal.competitions.models import Competition, Entry
from portal.competitions.rankings import rankings
from portal.competitions.seeding import in_seeding_order
from portal.ids import new_id


def preview_divisions(season: Competition) -> list[list[Entry]]:
    """The divisions that the season would have if it began now, and all who are asked stayed."""
    entries = {e.pk: e for e in in_seeding_order(season, season.entries.placed().in_order())}
    shape = divisions.tier_sizes(
        len(entries), season.division_size, season.seats, season.tier_widths
    )
    if previous := season.previous_season():
        # Last season's finishers are named by their new entries, and leavers by nobody's.
        renewed = {entry.player_id: entry.pk for entry in entries.values()}
        finals = [
            [renewed.get(row.entry.player_id, 0) * row.entry.is_active for row in table.rows]
            for table in rankings(previous)
        ]
        staying = {entry for table in finals for entry in table} - {0}
        newcomers = [entry for entry in entries if entry not in staying]
        old_tiers = divisions.in_tiers(finals, previous.tier_widths)
        tiers = divisions.next_season(old_tiers, staying, newcomers, previous.promoted, shape)
    else:
        tiers = divisions.seed_tiers(list(entries), shape)
    by_hand = {pk: entry.division - 1 for pk, entry in entries.items() if entry.division}
    return [[entries[pk] for pk in table] for table in divisions.with_placements(tiers, by_hand)]


def movements(season: Competition, groups: list[list[Entry]]) -> dict[Entry, str]:
    """Who would be "up" or "down" from last season in these divisions, or "new"."""
    previous = season.previous_season()
    if previous is None:
        return {}
    last = dict(previous.entries.seeded().active().values_list("player", "division"))
    found = {}
    for number, group in enumerate(groups, 1):
        tier = divisions.tier_of(number, season.tier_widths)
        for entry in group:
            if (before := last.get(entry.player_id)) is None:
                found[entry] = "new"
            elif change := divisions.tier_of(before, previous.tier_widths) - tier:
                found[entry] = "up" if change > 0 else "down"
    return found


def plan_season(season: Competition) -> None:
    """Make the fixture list, for entries that have their divisions."""
    members: defaultdict[int, list[int]] = defaultdict(list)
    for entry in season.entries.seeded().active():
        members[entry.division or 1].append(entry.pk)
    for division, entries in sorted(members.items()):
        number = 0
        waves = divisions.fixtures(len(entries), season.seats, season.cycles, season.waves)
        for index, tables in enumerate(waves, 1):
            wave, _ = season.rounds.get_or_create(number=index)
            for table in tables:
                number += 1
                add_fixture(wave, number, [entries[p] for p in table], division=division)


def division_for_latecomer(season: Competition) -> int:
    """The smallest division of the bottom tier."""
    entries = season.entries.seeded()
    sizes = Counter(entry.division for entry in entries if entry.is_active)
    numbers = sorted({entry.division for entry in entries if entry.division})
    return min(divisions.in_tiers(numbers, season.tier_widths)[-1], key=sizes.__getitem__)


def add_catch_up_games(season: Competition, latecomer: Entry) -> None:
    """The latecomer meets each rival once a cycle, so that the others still play equally often."""
    division = season.entries.seeded().active().filter(division=latecomer.division)
    rivals = [entry.pk for entry in division if entry != latecomer]
    waves = list(season.rounds.filter(finished=False))
    if not (rivals and waves):
        return
    games = season.fixtures.filter(division=latecomer.division)
    last = games.aggregate(last=Max("number"))["last"] or 0
    groups = cut(rivals, even_sizes(len(rivals), -(-len(rivals) // (season.seats - 1))))
    for index, group in enumerate(groups * season.cycles):
        table, wave = list(group), waves[index % len(waves)]
        table.insert(index % (len(group) + 1), latecomer.pk)
        added = add_fixture(wave, last + index + 1, table, division=latecomer.division)
        if wave.started:
            fixture = season.fixtures.listed().get(pk=added.pk)
            start_fixture(season, fixture)
            players = [side.player for side in fixture.seated()]
            text = f"{fixture} is added for {latecomer}, who entered late. Finish by"
            tell(season, players, text, about=fixture, when=fixture.deadline)


def roll_over(season: Competition) -> None:
    """Open the next season on the same terms, and ask everyone whether they are staying."""
    following = copy(season)
    following.pk, following._state.adding = None, True
    following.public_id, following.season = new_id(), season.season + 1
    following.status, following.version = Competition.Status.OPEN, 0
    following.starts_at = following.due_at = timezone.now() + season.season_break
    following.ends_at = following.paused_at = None
    following.save()
    players = [entry.player for entry in season.entries.seeded().active()]
    Entry.objects.bulk_create(
        Entry(
            competition=following,
            player=player,
            # Guests and our own bots cannot answer, so they stay until they are withdrawn.
            status=Entry.Status.ASKED if player.user else Entry.Status.ENTERED,
        )
        for player in players
    )
    log(following, "Sign-up opened, and last season's players were asked to reconfirm.")
    text = "Are you playing again? To keep your place, confirm before"
    tell(following, players, text, when=following.starts_at)
    text = "Check the new divisions, and withdraw any guests who are leaving. The season begins"
    tell(following, season.club.organisers(), text, when=following.starts_at)
