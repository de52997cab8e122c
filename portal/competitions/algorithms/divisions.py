"""A league's shape: its divisions, their fixtures, and who goes up and down."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, islice, permutations, zip_longest
from string import ascii_uppercase
from typing import TypeVar

from portal.competitions.algorithms.berger import berger_length, berger_round
from portal.competitions.algorithms.mixing import mix
from portal.competitions.algorithms.tables import Table, balance_seats, cut, even_sizes, snake

LARGEST_DIVISION = 24

T = TypeVar("T")
Tier = list[list[int]]
"""The parallel divisions of one level, each a list of players, best first."""

EFFORT = 60_000


def division_sizes(players: int, size: int, seats: int) -> list[int]:
    """Sizes within one of each other, and over `size` only where a table could not be filled."""
    count = max(1, min(-(-players // size), players // seats))
    return even_sizes(players, count) if players else []


def in_tiers(divisions: Iterable[T], widths: Sequence[int]) -> list[list[T]]:
    """Group divisions from the top. `widths` counts them by tier, and its last one repeats."""
    remaining = iter(divisions)
    tiers: list[list[T]] = []
    while tier := list(islice(remaining, widths[min(len(tiers), len(widths) - 1)])):
        tiers.append(tier)
    return tiers


def tier_sizes(players: int, size: int, seats: int, widths: Sequence[int]) -> list[list[int]]:
    return in_tiers(division_sizes(players, size, seats), widths)


def tier_of(number: int, widths: Sequence[int]) -> int:
    """The tier of the division that stands at this place from the top. Both count from 1."""
    return len(in_tiers(range(number), widths))


def division_name(number: int, widths: Sequence[int]) -> str:
    """The name of the division that stands at this place from the top, counting from 1."""
    tiers = in_tiers(range(number), widths)
    has_parallels = widths[min(len(tiers), len(widths)) - 1] > 1
    return f"Division {len(tiers)}{ascii_uppercase[len(tiers[-1]) - 1] if has_parallels else ''}"


def seed_tiers(players: Sequence[int], shape: Sequence[Sequence[int]]) -> list[Tier]:
    """Fill the tiers from the top, with parallel divisions of equal strength."""
    remaining = iter(players)
    return [snake(list(islice(remaining, sum(sizes))), sizes) for sizes in shape]


def with_placements(tiers: Sequence[Tier], by_hand: Mapping[int, int]) -> list[list[int]]:
    """The divisions from the top, after moving players to those chosen for them, counted from 0.

    The others shift up or down to keep the sizes. Nobody is left alone in a division.
    """
    tables = [table for tier in tiers for table in tier]
    order = [p for tier in tiers for rank in zip_longest(*tier) for p in rank if p is not None]
    count = max(len(tables), max(by_hand.values(), default=0) + 1)
    placed = [[player for player in order if by_hand.get(player) == i] for i in range(count)]
    free = (player for player in order if player not in by_hand)
    for tier in cut(range(len(tables)), map(len, tiers)):
        room = {i: max(len(tables[i]) - len(placed[i]), 0) for i in tier}
        coming = list(islice(free, sum(room.values())))
        for i in tier:
            placed[i] += [player for player in coming if player in tables[i]][: room[i]]
        for player in coming:
            if not any(player in placed[i] for i in tier):
                next(placed[i] for i in tier if len(placed[i]) < len(tables[i])).append(player)
    merged: list[list[int]] = []
    for table in filter(None, placed):
        if merged and min(len(table), len(merged[-1])) < 2:
            merged[-1] += table
        else:
            merged.append(table)
    return [sorted(table, key=order.index) for table in merged]


def fixtures(players: int, seats: int, cycles: int = 1, waves: int = 1) -> list[list[Table]]:
    """A division's tables, wave by wave, for players counted from 0.

    In one cycle a player takes each seat once, or at two seats meets each rival once.
    """
    if players < 2:
        return []
    if min(seats, players) == 2:
        length = berger_length(players) * cycles
        batches = [berger_round(players, number).tables for number in range(length)]
    else:
        batches = [[table] for table in _even_tables(players, min(seats, players), cycles)]
    remaining = iter(batches)
    return [
        [table for batch in islice(remaining, count) for table in batch]
        for count in even_sizes(len(batches), min(waves, len(batches)))
    ]


def _even_tables(players: int, seats: int, cycles: int) -> list[Table]:
    """Shift a first table round the division; the gaps between its players decide who meets."""
    gaps: Counter[int] = Counter()

    def gaps_with(table: Sequence[int]) -> Counter[int]:
        return gaps + Counter((a - b) % players for a, b in permutations(table, 2))

    tables: list[Table] = []
    for _ in range(cycles):
        choices = ((0, *rest) for rest in combinations(range(1, players), seats - 1))
        first = min(choices, key=lambda table: sum(n * n for n in gaps_with(table).values()))
        gaps = gaps_with(first)
        tables += [[(player + shift) % players for player in first] for shift in range(players)]
    [mixed] = mix([tables], players, effort=EFFORT)
    return _spread(tables if mixed == tables else balance_seats(mixed))


def _spread(tables: list[Table]) -> list[Table]:
    """Order tables so that nobody's games bunch into one wave."""
    games: Counter[int] = Counter()
    waiting, ordered = list(tables), []
    while waiting:
        table = min(waiting, key=lambda table: sum(games[player] ** 2 for player in table))
        waiting.remove(table)
        games.update(table)
        ordered.append(table)
    return ordered


def movers(promoted: int, widths: Sequence[int], level: int) -> tuple[int, int]:
    """How many go up from each division of a tier, and how many go down to make room."""
    below = widths[level + 1] if level + 1 < len(widths) else 0
    return promoted if level else 0, -(-promoted * below // widths[level])


def next_season(
    tiers: Sequence[Tier],
    staying: Collection[int],
    newcomers: Sequence[int],
    promoted: int,
    shape: Sequence[Sequence[int]],
) -> list[Tier]:
    """Next season's divisions from this season's final tables.

    Leavers' places go to the best of the tier below, and to a relegated player only when that
    tier has nobody else to offer. Newcomers enter at the bottom.
    """
    rising: list[list[int]] = []
    steady: list[list[int]] = []
    falling: list[list[int]] = []
    for level, tier in enumerate(tiers):
        up, down = movers(promoted, [len(tier) for tier in tiers], level)
        zones: tuple[list[int], ...] = ([], [], [])
        for rank in range(max(map(len, tier))):
            for table in tier:
                if rank < len(table) and table[rank] in staying:
                    zone = 0 if rank < up else 1 if rank < len(table) - down else 2
                    zones[zone].append(table[rank])
        for groups, players in zip((rising, steady, falling), zones, strict=True):
            groups.append(players)

    def at(groups: list[list[int]], level: int) -> list[int]:
        return groups[level] if level < len(groups) else []

    everyone = [p for level in zip(rising, steady, falling, strict=True) for g in level for p in g]
    waiting = dict.fromkeys([*everyone, *newcomers])
    order: list[int] = []
    for level, sizes in enumerate(shape):
        above = [p for groups in (rising, steady, falling) for g in groups[:level] for p in g]
        claims = [
            *above,
            *at(rising, level),
            *at(rising, level + 1),
            *at(steady, level),
            *at(steady, level + 1),
            *waiting,
        ]
        chosen = set([p for p in dict.fromkeys(claims) if p in waiting][: sum(sizes)])
        order += [player for player in waiting if player in chosen]
        waiting = {player: None for player in waiting if player not in chosen}
    return seed_tiers(order, shape)
