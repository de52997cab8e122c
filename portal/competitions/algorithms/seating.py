"""A whole seating plan, fixed in advance, with as few repeated meetings as can be found."""

import random
from itertools import combinations

from portal.competitions.algorithms.berger import berger_round
from portal.competitions.algorithms.designs import Plan, without_repeats
from portal.competitions.algorithms.mixing import mix
from portal.competitions.algorithms.tables import Draw, balance_seats, cut, meetings, table_sizes

QUICK_EFFORT = 30_000
FULL_EFFORT = 600_000


def seating_plan(players: int, seats: int, rounds: int, *, effort: int = FULL_EFFORT) -> list[Draw]:
    """Rounds for players counted from 0. Byes rotate, and the same question has the same answer."""
    if seats == 2:
        return [berger_round(players, number) for number in range(rounds)]
    sizes = table_sizes(players, seats)
    plan = mix(_shuffled(players, sizes, rounds), players, effort=min(effort, QUICK_EFFORT))
    if _repeats(plan):
        plan = _designed(players, sizes, rounds) or mix(plan, players, effort=effort)
    return as_draws(plan, players)


def as_draws(plan: Plan, players: int) -> list[Draw]:
    """With the seats balanced, the full tables first, and a bye for whoever has no table."""
    seated = iter(balance_seats([table for tables in plan for table in tables]))
    draws = []
    for tables in plan:
        byes = set(range(players)).difference(*tables)
        draws.append(Draw(sorted((next(seated) for _ in tables), key=len, reverse=True), [*byes]))
    return draws


def _repeats(plan: Plan) -> bool:
    return max(meetings(table for tables in plan for table in tables).values()) > 1


def _shuffled(players: int, sizes: list[int], rounds: int) -> Plan:
    chance = random.Random(0)
    resting = players - sum(sizes)
    plan = []
    for number in range(rounds):
        byes = {(-1 - number * resting - i) % players for i in range(resting)}
        playing = [player for player in range(players) if player not in byes]
        if number:
            chance.shuffle(playing)
        plan.append(cut(playing, sizes))
    return plan


def _designed(players: int, sizes: list[int], rounds: int) -> Plan:
    """A design for full tables, with phantoms taken out to leave the short ones."""
    seats = sizes[0]
    full = seats * len(sizes)
    if sum(sizes) < players or len(sizes) < seats:
        return []
    most = (full - 1) // (seats - 1)
    for design in without_repeats(full, seats, min(rounds, most)):
        # Past the last round that can avoid repeats, going round again spreads them evenly.
        plan = [design[number % len(design)] for number in range(rounds)]
        met = meetings(table for tables in plan for table in tables)
        phantoms: list[int] = []
        for player in reversed(range(full)):
            apart = not any(pair in met for pair in combinations([player, *phantoms], 2))
            if apart and len(phantoms) < full - players:
                phantoms.insert(0, player)
        if len(phantoms) == full - players:
            real = [player for table in plan[0] for player in table if player not in phantoms]
            number = {player: index for index, player in enumerate(real)}
            return [[[number[p] for p in t if p in number] for t in tables] for tables in plan]
    return []
