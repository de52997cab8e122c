"""How generous an edition is, and what its bonuses are made of."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import asdict

from bots.value import packed
from games.rosalie.box import Box, Flower
from games.rosalie.terms import (
    BASICS,
    ELECTRICITY,
    FRAGRANCES,
    GRAFT,
    HYBRIDS,
    INTEREST_PRICE,
    SHOVEL,
    TRACK_LENGTH,
    WAND,
    Bonus,
)

KINDS = {
    "vp": ("vp", 1),
    "coins": ("coins", 1),
    "repay_interest": ("coins", INTEREST_PRICE),
    **dict.fromkeys((WAND, "hybrid_tile", "resource", *HYBRIDS), ("wands", 1)),
    **dict.fromkeys((GRAFT, "basic_tile", *BASICS), ("grafts", 1)),
    **dict.fromkeys((SHOVEL, ELECTRICITY), ("tools", 1)),
    **dict.fromkeys(("charm", "automation", "basic_flower"), ("steps", 1)),
}
"""For each key of a bonus, the field of `Gains` that counts it, and how many times."""
NEAR = 3
"""The Research spaces that one action can pass."""


class Gains(NamedTuple):
    """Bonuses, by what they are good for. A Flower Tile counts as the token that picks it."""

    vp: float = 0
    coins: float = 0
    wands: float = 0
    grafts: float = 0
    tools: float = 0
    steps: float = 0


def gains_of(bonuses: Iterable[Bonus]) -> Gains:
    totals: dict[str, float] = {}
    for bonus in bonuses:
        for what, count in bonus.items():
            kind, each = KINDS[what]
            totals[kind] = totals.get(kind, 0) + each * count
    return Gains(**totals)


def deck_flowers(box: Box) -> list[Flower]:
    return [flower for id, flower in box.flowers.items() if id not in box.values.starter_flowers]


@lru_cache(maxsize=16)
def fragrance_rarity(box: Box) -> tuple[float, ...]:
    """For each fragrance, about 1 if a quarter of the flowers have it, and more if fewer do."""
    counts = Counter(flower.fragrance for flower in deck_flowers(box))
    return tuple((counts.total() / 4 + 4) / (counts[fragrance] + 4) for fragrance in FRAGRANCES)


@lru_cache(maxsize=16)
def hybrid_vp(box: Box) -> float:
    return fmean(face.vp for face in box.values.hybrid_flowers.values())


def describe_edition(box: Box, character: str) -> dict[str, float]:
    values, flowers = box.values, deck_flowers(box)
    basics = [flower for flower in flowers if not flower.hybrid]
    contracts = [box.contracts[id] for id in values.contracts]
    ribbons = gains_of(ribbon for contract in contracts for ribbon in contract.ribbons)
    tiles = sum(contract.size * len(contract.ribbons) for contract in contracts)
    watermill = gains_of([values.mills.first_watermill[character]])
    fees, chart = asdict(values.fees), values.chart
    return {
        **{f"{row} fee": fees[row] for row in ("automate", "construct", "develop", "hire")},
        **{f"first Watermill's {kind}": count for kind, count in watermill._asdict().items()},
        "chart's top VP": chart.vp[-1][-1],
        "chart's mean VP": fmean(map(fmean, chart.vp)),
        "chart's mean Coins": fmean(map(fmean, chart.coins)),
        "a Hybrid's VP": hybrid_vp(box),
        "a Basic's VP": fmean(flower.vp for flower in basics),
        "a Basic's price": fmean(fmean(flower.price) for flower in basics),
        "a flower's care": fmean(flower.care for flower in flowers),
        "a flower's Charm": fmean(flower.charm for flower in flowers),
        "Contracts' VP for a tile": (ribbons.vp + sum(c.vp for c in contracts)) / tiles * 3,
        "Contracts' Coins for a tile": ribbons.coins / tiles * 3,
        "rarest fragrance": max(fragrance_rarity(box)),
        "a Windmill's supply": fmean(values.mills.windmill_supply),
        "Small Robot track": values.automation.small_length,
        "a Big Robot's care": fmean(values.automation.big_care),
    }


@lru_cache(maxsize=64)
def edition_features(box: Box, character: str) -> bytes:
    return packed(describe_edition(box, character))


def describe_research(box: Box, space: int) -> dict[str, float]:
    """The best bonus of each kind that a marker has reached, and how much better it could get."""
    bonuses = [Gains(), *(gains_of([bonus]) for bonus in box.values.research)]
    features: dict[str, float] = {"Research space": min(space, TRACK_LENGTH)}
    for kind, amounts in zip(Gains._fields, zip(*bonuses, strict=True), strict=True):
        best = features[f"Research {kind}"] = max(amounts[: space + 1])
        features[f"Research {kind}, near"] = max(amounts[: space + 1 + NEAR]) - best
        features[f"Research {kind}, in all"] = sum(amounts)
    return features


@lru_cache(maxsize=256)
def research_features(box: Box, space: int) -> bytes:
    return packed(describe_research(box, space))
