"""What an estate's tiles would fetch, from Contracts and at the Flower Show, by greedy play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from bots.rosalie.features.edition import Gains, gains_of
from bots.rosalie.features.flowers import COLOUR_NUMBERS, FIRST_HYBRID, Tiles
from bots.value import packed
from games.rosalie.box import Box, Contract
from games.rosalie.rules.contracts import FINISHED
from games.rosalie.rules.flower_show import SALE_SIZE
from games.rosalie.terms import CHIPS, COLOURS, HYBRIDS

Slots: TypeAlias = tuple[tuple[Contract, ...], ...]
Unfinished: TypeAlias = tuple[tuple[Contract, int], ...]
"""Contracts, each with the number of its ribbons that are already taken."""

KINDS = (range(FIRST_HYBRID), range(FIRST_HYBRID, len(COLOURS)))


class Deliveries(NamedTuple):
    """The completions that this round's tiles allow, and what is left after them."""

    tiles: Tiles
    grafts: int
    gains: Gains
    """Their ribbons, and the VP of the Contracts that they finish."""
    awards: int
    finished: int
    unfinished: Unfinished


@lru_cache(maxsize=2048)
def deliveries(slots: Slots, held: Tiles, ripe: Tiles, grafts: int, due: bool) -> Deliveries:
    """`ripe` counts the Basics not yet harvested. Unless `due`, this round's chance is past."""
    tiles, unpicked = list(held), list(ripe)
    awards = finished = 0
    done, unfinished = [], []
    for slot in reversed(range(FINISHED)):
        for contract in slots[slot]:
            step, steps = slot, len(contract.ribbons)
            while due and step < steps and (paid := _pay(contract, tiles, unpicked, grafts)):
                tiles, unpicked, grafts = paid
                step += 1
            if step > slot:
                awards += slot == 0
                done.append((contract, slot, step))
            if step < steps:
                unfinished.append((contract, step))
            else:
                finished += 1
    return Deliveries(tuple(tiles), grafts, _rewards(*done), awards, finished, tuple(unfinished))


@lru_cache(maxsize=2048)
def _rewards(*runs: tuple[Contract, int, int]) -> Gains:
    """For taking each Contract from one slot to another."""
    ribbons = [ribbon for contract, start, end in runs for ribbon in contract.ribbons[start:end]]
    vp = sum([contract.vp for contract, _, end in runs if end == len(contract.ribbons)])
    return gains_of([*ribbons, {"vp": vp}])


def _pay(
    contract: Contract, tiles: list[int], unpicked: list[int], grafts: int
) -> tuple[list[int], list[int], int] | None:
    """What is left after one completion, with the help of Grafts and swaps."""
    if sum(tiles) + grafts < contract.size:
        return None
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


def tiles_needed(contract: Contract, steps: int, growing: Sequence[int]) -> tuple[int, int]:
    """The Basic and Hybrid tiles for some completions. One that is not grown costs two others."""
    needed = [contract.wilds * steps, 0]
    for colour, count in contract.needs:
        number, wanted = COLOUR_NUMBERS[colour], count * steps
        needed[number >= FIRST_HYBRID] += 2 * wanted - min(wanted, growing[number])
    return needed[0], needed[1]


@lru_cache(maxsize=2048)
def prospects(unfinished: Unfinished, later: Tiles) -> tuple[dict[str, float], bytes]:
    """What the Contracts have still to pay, and how much of it the garden will grow tiles for."""
    basics, hybrids = float(sum(later[:FIRST_HYBRID])), float(sum(later[FIRST_HYBRID:]))
    vp = coins = goods = sure_vp = sure_coins = sure_goods = sure_awards = sure_finished = 0.0
    all_basics = all_hybrids = awards = completions = 0
    for contract, step in unfinished:
        steps = len(contract.ribbons) - step
        for_basics, for_hybrids = tiles_needed(contract, steps, later)
        share = min(
            1.0,
            basics / for_basics if for_basics else 1,
            hybrids / for_hybrids if for_hybrids else 1,
        )
        basics -= share * for_basics
        hybrids -= share * for_hybrids
        gains = _rewards((contract, step, step + steps))
        their_goods = 3 * (gains.wands + gains.steps) + gains.grafts + gains.tools
        vp += gains.vp
        coins += gains.coins
        goods += their_goods
        sure_vp += share * share * gains.vp
        sure_coins += share * gains.coins
        sure_goods += share * their_goods
        sure_awards += (step == 0) * min(1.0, share * steps)
        sure_finished += share * share
        all_basics += for_basics
        all_hybrids += for_hybrids
        awards += step == 0
        completions += steps
    features = {
        "open Contracts": len(unfinished),
        "their completions": completions,
        "their Awards": awards,
        "their VP": vp,
        "their Coins": coins,
        "their goods": goods,
        "their Basic tiles": all_basics,
        "their Hybrid tiles": all_hybrids,
        "their VP within reach": sure_vp,
        "their Coins within reach": sure_coins,
        "their goods within reach": sure_goods,
        "their Awards within reach": sure_awards,
        "Contracts within reach": sure_finished,
        "later Basic tiles to spare": basics,
        "later Hybrid tiles to spare": hybrids,
    }
    return features, packed(features)


def contract_yield(contract: Contract, growing: Sequence[int]) -> float:
    """Its VP and Coins for each tile, with a Hybrid tile counted as three."""
    steps = len(contract.ribbons)
    basics, hybrids = tiles_needed(contract, steps, growing)
    gains = _rewards((contract, 0, steps))
    return (gains.vp + gains.coins) / (basics + 3 * hybrids)


class Takings(NamedTuple):
    sales: int
    vp: int
    """If all are sold for VP."""
    coins: int
    """If all are sold for Coins."""
    tiles_left: int
    wands_left: int


@lru_cache(maxsize=16)
def _orders(box: Box) -> list[list[int]]:
    """For each buyer, the tiles that it wants of each Hybrid colour."""
    return [[dict(box.chip_needs[chip]).get(colour, 0) for colour in HYBRIDS] for chip in CHIPS]


@lru_cache(maxsize=2048)
def takings(
    box: Box, held: Tiles, ripe: Tiles, wands: int, cells: tuple[tuple[int, int], ...]
) -> Takings:
    """Sells to the best buyer for each tile spent, for as long as any can be served.

    `held` and `ripe` are of the Hybrid colours, and `cells` are the buyers' places on the chart.
    """
    chart, best = box.values.chart, None
    if sum(held) + min(wands, sum(ripe)) >= SALE_SIZE:
        for buyer, wanted in enumerate(_orders(box)):
            tiles, unpicked, left, swapped = list(held), list(ripe), wands, 0
            for colour, count in enumerate(wanted):
                given = min(count, tiles[colour])
                picked = min(count - given, unpicked[colour], left)
                tiles[colour] -= given
                unpicked[colour] -= picked
                left -= picked
                swapped += count - given - picked
            if 2 * swapped <= sum(tiles):
                for _ in range(2 * swapped):
                    tiles[tiles.index(max(tiles))] -= 1
                row, column = cells[buyer]
                sale = (chart.vp[row][column] / (SALE_SIZE + swapped), left, buyer, tiles, unpicked)
                best = max(best, sale) if best else sale
    if not best:
        return Takings(0, 0, 0, sum(held), wands)
    _, wands, buyer, tiles, unpicked = best
    row, column = cells[buyer]
    falls = row and (chart.vp_arrows[row][column] == "down" or not column)
    lower = (row - 1, column) if falls else (row, max(0, column - 1))
    cells = (*cells[:buyer], lower, *cells[buyer + 1 :])
    sales, vp, coins, *left_over = takings(box, tuple(tiles), tuple(unpicked), wands, cells)
    return Takings(
        sales + 1, vp + chart.vp[row][column], coins + chart.coins[row][column], *left_over
    )
