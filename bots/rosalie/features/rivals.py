"""What a seat is up against: rivals' gardens, the events, the milestone, and the cards on offer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bots.rosalie.features.flowers import COLOUR_NUMBERS, Tiles
from bots.rosalie.features.forecast import contract_yield
from bots.rosalie.features.moment import Moment
from bots.value import packed
from games.rosalie.box import Contract, Flower
from games.rosalie.counts import ITEMS
from games.rosalie.rules.administration import contest_of
from games.rosalie.table import Estate, Table
from games.rosalie.terms import EVENT_ROUNDS, HYBRIDS, MILESTONE_FLAGS

WIDEST_MARGIN = 3


class Contest(NamedTuple):
    round: int
    item: str
    most: float
    least: float
    """The counts of the best and the worst among the other entrants."""
    reward: int
    penalty: int


def contests_left(table: Table, rivals: Sequence[Estate]) -> list[Contest]:
    contests = []
    for round in EVENT_ROUNDS:
        if round >= table.round:
            tile, number = contest_of(table, round)
            counts = [number - 0.5 * (not table.mio)]  # The tile loses ties, but Mio may not.
            counts += [ITEMS[tile.item].count_in(rival) for rival in rivals]
            stakes = tile.reward, tile.penalty
            contests.append(Contest(round, tile.item, max(counts), min(counts), *stakes))
    return contests


def describe_goals(
    table: Table, contests: Sequence[Contest], counts: Sequence[int], moment: Moment, leads: bool
) -> dict[str, float]:
    """`counts` are of the contests' items, then of the milestone's two while it is unreached."""
    features = dict.fromkeys(("this event's VP", "next event's VP", "later events' VP"), 0.0)
    features |= {"this event's lead": 0, "next event's lead": 0, "events' stakes": 0}
    for contest, count in zip(contests, counts, strict=False):
        wait = contest.round - moment.round
        name = "this event's" if not wait else "next event's" if wait <= 2 else "later events'"
        doubt = 0.05 + 0.15 * moment.turns + 0.6 * wait
        above, clear = count - contest.most, count - contest.least
        above, clear = above or leads - 0.5, clear or leads - 0.5
        wins, escapes = above / (abs(above) + doubt), clear / (abs(clear) + doubt)
        features[f"{name} VP"] += (
            contest.reward * (wins + 1) + contest.penalty * (escapes - 1)
        ) / 2
        features["events' stakes"] += contest.reward + contest.penalty
        if wait <= 2:
            features[f"{name} lead"] = max(-WIDEST_MARGIN, min(WIDEST_MARGIN, above))
    needed = table.box.values.milestones[table.milestone].count
    flags, items = counts[len(contests) :] or (MILESTONE_FLAGS, needed)
    return features | {
        "milestone reached": len(counts) == len(contests),
        "milestone's flags lacking": max(0, MILESTONE_FLAGS - flags),
        "milestone's share lacking": 3 * max(0, needed - items) / max(1, needed),
    }


def rival_tiles(rivals: Sequence[Estate]) -> list[int]:
    """For each Hybrid colour, the rivals' flowers and tiles together."""
    growing = [flower.colour for rival in rivals for flower in rival.garden if flower]
    return [growing.count(c) + sum([rival.stock[c] for rival in rivals]) for c in HYBRIDS]


@lru_cache(maxsize=2048)
def breeding(
    row: tuple[Flower, ...], held: Tiles, ripe: Tiles, grafts: int, wanted: tuple[int, ...]
) -> tuple[dict[str, float], bytes]:
    """The Hybrids of the Market whose parents are at hand. `wanted` flags the fragrances."""
    count = best = scented = grown = 0
    at_hand = sum(held) + min(grafts, sum(ripe))
    for flower in row:
        picks, cost = grafts, 0
        for colour, needed in flower.parents:
            number = COLOUR_NUMBERS[colour]
            picked = min(max(0, needed - held[number]), ripe[number], picks)
            picks -= picked
            cost += 2 * needed - min(needed, held[number] + picked)
        grown += all(ripe[COLOUR_NUMBERS[colour]] for colour, _ in flower.parents)
        if cost <= at_hand:
            count += 1
            best = max(best, flower.vp + flower.charm + 2 * flower.two_season - flower.care + 2)
            scented += wanted[flower.fragrance - 1]
    features: dict[str, float] = {
        "a Hybrid can be bred": count > 0,
        "Hybrids that can be bred": count,
        "the best of them": best,
        "those with a wanted fragrance": scented,
        "Hybrids whose parents grow here": grown,
    }
    return features, packed(features)


@lru_cache(maxsize=2048)
def offers(
    basics: tuple[Flower, ...],
    display: tuple[Contract, ...],
    planted: Tiles,
    wanted: tuple[int, ...],
) -> tuple[dict[str, float], bytes]:
    """The Basic Flowers and Contracts on offer, as they suit a garden."""
    growing = [3 * count for count in planted]
    yields = [contract_yield(contract, growing) for contract in display]
    new = [f for f in basics if f.two_season and not planted[COLOUR_NUMBERS[f.colour]]]
    features: dict[str, float] = {
        "the best Contract on offer": 2 * max(yields, default=0),
        "a Basic of a new colour": bool(new),
        "Basics with a wanted fragrance": min(2, sum([wanted[f.fragrance - 1] for f in basics])),
    }
    return features, packed(features)
