"""Seating plans in which no pair meets twice, built from algebra.

Local search cannot find the tight cases, such as Kirkman's fifteen in threes over seven rounds.
"""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product

from portal.competitions.algorithms.tables import Table, cut

Plan = list[list[Table]]
Operation = list[list[int]]

STARTER_STEPS = 150_000
STEPS_PER_RESTART = 3_000


def without_repeats(players: int, seats: int, rounds: int) -> Iterator[Plan]:
    """Plans of at least `rounds` rounds, cheapest first. `seats` must divide `players`."""
    most = (players - 1) // (seats - 1)
    plan = _transversal(players, seats)
    if len(plan) >= rounds:
        yield plan
    for order in range(rounds, min(most, rounds + 3) + 1):
        for addition in _groups(order):
            if plan := _rotational(players, seats, addition):
                yield plan


def _transversal(players: int, seats: int) -> Plan:
    """One column of players for each seat; a table is a line across them, a round one slope."""
    height = players // seats
    tables = _field(height) if height >= seats else None
    if tables is None:
        return [cut(range(players), [seats] * height)]
    add, multiply = tables
    plan = [
        [
            [column * height + add[start][multiply[slope][column]] for column in range(seats)]
            for start in range(height)
        ]
        for slope in range(height)
    ]
    if height % seats == 0:
        plan += [
            [[column * height + p for p in table] for column in range(seats) for table in inner]
            for inner in _transversal(height, seats)
        ]
    return plan


@cache
def _field(order: int) -> tuple[Operation, Operation] | None:
    """Addition and multiplication in the finite field of this order, if there is one."""
    prime = next((p for p in range(2, order + 1) if order % p == 0), 0)
    degree = next((d for d in range(1, order.bit_length()) if prime**d == order), 0)
    if not degree:
        return None
    vectors = list(product(range(prime), repeat=degree))
    number = {vector: index for index, vector in enumerate(vectors)}
    add = [
        [number[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in vectors]
        for a in vectors
    ]
    # Try each polynomial until the powers of x run through every element but zero.
    for polynomial in vectors:
        powers = [1]
        for _ in range(order - 1):
            top, *rest = *vectors[powers[-1]], 0
            shifted = ((x + top * y) % prime for x, y in zip(rest, polynomial, strict=True))
            powers.append(number[tuple(shifted)])
        if powers.pop() == 1 and len(set(powers)) == order - 1:
            break
    log = {element: exponent for exponent, element in enumerate(powers)}
    multiply = [
        [a and b and powers[(log[a] + log[b]) % (order - 1)] for b in range(order)]
        for a in range(order)
    ]
    return add, multiply


def _groups(order: int) -> Iterator[Operation]:
    cyclic = [[(a + b) % order for b in range(order)] for a in range(order)]
    field = _field(order)
    if field and field[0] != cyclic:
        yield field[0]
    yield cyclic


def _rotational(players: int, seats: int, add: Operation) -> Plan:
    """Find one round whose shifts by a group never repeat a pair, or return no rounds.

    Players form rings of the group's size, and any left over stay put. Two pairs collide under
    shifting exactly when they lie in the same orbit, so the round must use each orbit once.
    """
    order = len(add)
    moving = players - players % order
    if players - moving > players // seats or (moving < players and moving < order * (seats - 1)):
        return []

    def shift(player: int, by: int) -> int:
        return player if player >= moving else player - player % order + add[player % order][by]

    orbit = [[0] * players for _ in range(players)]
    orbits = 0
    for a, b in product(range(moving), range(players)):
        if a < b and not orbit[a][b]:
            pairs = {frozenset((shift(a, by), shift(b, by))) for by in range(order)}
            if len(pairs) == order:
                orbits += 1
                for x, y in pairs:
                    orbit[x][y] = orbit[y][x] = 1 << orbits
    if orbits < players * (seats - 1) // 2:
        return []

    chance = random.Random(0)
    for _ in range(STARTER_STEPS // STEPS_PER_RESTART):
        waiting = [*range(moving, players), *chance.sample(range(moving), moving)]
        if starter := _starter(waiting, seats, orbit):
            return [[[shift(p, by) for p in table] for table in starter] for by in range(order)]
    return []


def _starter(players: list[int], seats: int, orbit: list[list[int]]) -> list[Table]:
    """Backtrack, for a bounded time, to tables whose pairs all have different orbit bits."""
    steps = iter(range(STEPS_PER_RESTART))

    def extend(table: Table, waiting: list[int], start: int, used: int) -> list[Table]:
        if len(table) == seats:
            if not waiting:
                return [table]
            rest = extend(waiting[:1], waiting[1:], 0, used)
            return rest and [table, *rest]
        if next(steps, None) is None:
            return []
        for index in range(start, len(waiting)):
            taken, row = used, orbit[waiting[index]]
            for rival in table:
                if not row[rival] or taken & row[rival]:
                    break
                taken |= row[rival]
            else:
                others = waiting[:index] + waiting[index + 1 :]
                if found := extend([*table, waiting[index]], others, index, taken):
                    return found
        return []

    return extend(players[:1], players[1:], 0, 0)
