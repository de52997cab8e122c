"""What an estate's tiles will fetch, from Contracts and at the Flower Show.

Tiles are lists by colour, in the order of `COLOURS`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from bots.rosalie.survey import COLOUR_NUMBERS, FIRST_HYBRID
from games.rosalie.box import Contract
from games.rosalie.rules.contracts import FINISHED
from games.rosalie.terms import COLOURS, GRAFT, WAND, Bonus

Slots: TypeAlias = tuple[tuple[Contract, ...], ...]

KINDS = (range(FIRST_HYBRID), range(FIRST_HYBRID, len(COLOURS)))
PRICE_DROP = 0.12
"""The share of its price that a buyer loses with each sale."""
ROUGH_VP = {
    "vp": 1.0,
    "coins": 0.6,
    WAND: 3.5,
    GRAFT: 1.3,
    "charm": 2.0,
    "repay_interest": 1.8,
    "automation": 5.0,
    "basic_flower": 4.0,
    "basic_tile": 1.6,
    "hybrid_tile": 3.5,
}


def rough_vp(bonus: Bonus) -> float:
    return sum([ROUGH_VP.get(what, 0.9) * count for what, count in bonus.items()])


class Deliveries(NamedTuple):
    """The Contracts that this round's tiles complete, and the prospects of the rest."""

    tiles: tuple[int, ...]
    grafts: int
    wands: int
    vp: int
    coins: int
    other_gains: float
    awards: int
    completions: int
    finished: int
    finished_vp: int
    covered: float
    """The worth of later completions that the garden will grow tiles for."""
    uncovered: float
    later_awards: float
    later_finished: float
    later_basics: float
    later_hybrids: float


@lru_cache(maxsize=20_000)
def deliveries(
    slots: Slots,
    held: tuple[int, ...],
    ripe: tuple[int, ...],
    grafts: int,
    wands: int,
    later_tiles: tuple[float, ...],
    due: bool,
) -> Deliveries:
    """`ripe` counts the flowers not yet harvested. Unless `due`, this round's chance is past."""
    tiles, unpicked = list(held), list(ripe[:FIRST_HYBRID])
    vp = coins = awards = completions = finished = finished_vp = 0
    other = 0.0
    unfinished = []
    for slot in reversed(range(FINISHED)):
        for contract in slots[slot]:
            step = slot
            while due and step < len(contract.ribbons):
                if not (paid := _pay(contract, tiles, unpicked, grafts)):
                    break
                tiles, unpicked, grafts = paid
                for what, count in contract.ribbons[step].items():
                    if what == "vp":
                        vp += count
                    elif what == "coins":
                        coins += count
                    elif what == WAND:
                        wands += count
                    elif what == GRAFT:
                        grafts += count
                    else:
                        other += rough_vp({what: count})
                awards += step == 0
                completions += 1
                step += 1
            if step < len(contract.ribbons):
                unfinished.append((contract, step))
            else:
                finished += 1
                finished_vp += contract.vp
    now = (vp, coins, other, awards, completions, finished, finished_vp)
    return Deliveries(tuple(tiles), grafts, wands, *now, *_prospects(unfinished, later_tiles))


def _pay(
    contract: Contract, tiles: list[int], unpicked: list[int], grafts: int
) -> tuple[list[int], list[int], int] | None:
    """What is left after one completion, with the help of Grafts and swaps."""
    tiles, unpicked = tiles.copy(), unpicked.copy()
    any_of_kind = [contract.wilds, 0]
    for colour, count in contract.needs:
        number = COLOUR_NUMBERS[colour]
        for _ in range(count):
            if tiles[number]:
                tiles[number] -= 1
            elif grafts and number < FIRST_HYBRID and unpicked[number]:
                unpicked[number] -= 1
                grafts -= 1
            else:
                any_of_kind[number >= FIRST_HYBRID] += 2
    for kind, count in zip(KINDS, any_of_kind, strict=True):
        for _ in range(count):
            if tiles[most := max(kind, key=tiles.__getitem__)]:
                tiles[most] -= 1
            elif grafts and not kind.start and any(unpicked):
                unpicked[unpicked.index(max(unpicked))] -= 1
                grafts -= 1
            else:
                return None
    return tiles, unpicked, grafts


def _prospects(
    unfinished: Sequence[tuple[Contract, int]], later_tiles: Sequence[float]
) -> tuple[float, float, float, float, float, float]:
    basics, hybrids = sum(later_tiles[:FIRST_HYBRID]), sum(later_tiles[FIRST_HYBRID:])
    covered = uncovered = awards = finished = basics_used = hybrids_used = 0.0
    for contract, step in unfinished:
        steps = len(contract.ribbons) - step
        effort = [float(contract.wilds * steps), 0.0]
        for colour, count in contract.needs:
            number = COLOUR_NUMBERS[colour]
            effort[number >= FIRST_HYBRID] += 2 * count * steps - min(
                count * steps, later_tiles[number]
            )
        share = min(
            1.0,
            (basics - basics_used) / effort[0] if effort[0] else 1,
            (hybrids - hybrids_used) / effort[1] if effort[1] else 1,
        )
        basics_used += share * effort[0]
        hybrids_used += share * effort[1]
        ribbons = _ribbons_worth(contract, step)
        worth = share * ribbons + share**2 * contract.vp
        covered += worth
        uncovered += (ribbons + contract.vp - worth) / (1 + 0.1 * effort[0] + 0.25 * effort[1])
        awards += (step == 0) * min(1.0, share * steps)
        finished += share**2
    return covered, uncovered, awards, finished, basics_used, hybrids_used


@lru_cache(maxsize=1024)
def _ribbons_worth(contract: Contract, step: int) -> float:
    return sum(map(rough_vp, contract.ribbons[step:]))


@lru_cache(maxsize=20_000)
def show_takings(
    held: tuple[int, ...], ripe: tuple[int, ...], wands: int, prices: tuple[float, ...]
) -> tuple[float, int, int]:
    """The VP of the best sales, and the Hybrid tiles and Wands left.

    The tiles are the three Hybrids', and `prices` are their buyers' and then the mixed one's.
    """
    best = (0.0, sum(held), wands)
    if sum(held) + min(wands, sum(ripe)) < 3:
        return best
    for buyer, wanted in enumerate(((3, 0, 0), (0, 3, 0), (0, 0, 3), (1, 1, 1))):
        tiles, unpicked, left, owed = list(held), list(ripe), wands, 0
        for colour, count in enumerate(wanted):
            given = min(count, tiles[colour])
            picked = min(count - given, unpicked[colour], left)
            tiles[colour] -= given
            unpicked[colour] -= picked
            left -= picked
            owed += 2 * (count - given - picked)
        if owed > min(2, sum(tiles)):
            continue
        for _ in range(owed):
            tiles[tiles.index(max(tiles))] -= 1
        lower = (*prices[:buyer], round(prices[buyer] * (1 - PRICE_DROP)), *prices[buyer + 1 :])
        vp, tiles_left, left = show_takings(tuple(tiles), tuple(unpicked), left, lower)
        if vp + prices[buyer] + 2 * left > best[0] + 2 * best[2]:
            best = (vp + prices[buyer], tiles_left, left)
    return best
