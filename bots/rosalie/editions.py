"""Editions drawn at random around those that ship, so that training learns the game itself."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from msgspec.structs import asdict, replace

from engine import Edition
from games.rosalie import GAME
from games.rosalie.edition import BasicFace, ContractFace, Fees, HybridFace, Values
from games.rosalie.terms import ELECTRICITY, FRAGRANCES, GRAFT, SHOVEL, WAND, Bonus

Face = TypeVar("Face", BasicFace, HybridFace)

RESEARCH_BONUSES: list[Bonus] = [
    *[{"coins": count} for count in (2, 3, 4, 5)],
    *[{good: count} for good in (SHOVEL, ELECTRICITY, GRAFT) for count in (1, 2, 3)],
    *[{"vp": count} for count in (1, 2, 3)],
    *[{what: 1} for what in (WAND, "charm", "basic_tile", "hybrid_tile", "repay_interest")],
    {"automation": 1},
    {"basic_flower": 1},
]


def random_edition(seed: int) -> Edition[Values]:
    """One shipped edition with some tables from another, and most of its numbers shifted."""
    rng = Random(seed)
    shipped = [edition.values for edition in GAME.editions.values()]
    tables = asdict(rng.choice(shipped))
    for name in tables:
        if rng.random() < 0.2:
            tables[name] = getattr(rng.choice(shipped), name)
    values = Values(**tables)
    for vary in (_fees, _chart, _flowers, _fragrances, _contracts, _research, _tracks, _events):
        if rng.random() < 0.5:
            values = vary(values, rng)
    return Edition(f"random-{seed}", "random", "", values, {"*": "house"})


def _scaled(amount: int, factor: float, rng: Random) -> int:
    """Rounded up or down by lot, so that small amounts follow the factor too."""
    return max(0, int(amount * factor + rng.random()))


def _scaled_bonus(bonus: Bonus, factors: Mapping[str, float], rng: Random) -> dict[str, int]:
    return {what: max(1, _scaled(n, factors.get(what, 1), rng)) for what, n in bonus.items()}


def _fees(values: Values, rng: Random) -> Values:
    fees = asdict(values.fees)
    for row in ("automate", "construct", "develop", "hire"):
        fees[row] = max(3, _scaled(fees[row], rng.uniform(0.7, 1.3), rng))
    return replace(values, fees=Fees(**fees))


def _chart(values: Values, rng: Random) -> Values:
    chart, more = values.chart, rng.choice((0, 0, 1, 2))
    for_vp, for_coins = rng.uniform(0.75, 1.6), rng.uniform(0.75, 1.3)
    vp = tuple(tuple(round(cell * for_vp) + more for cell in row) for row in chart.vp)
    coins = tuple(tuple(round(cell * for_coins) for cell in row) for row in chart.coins)
    lower = rng.choice((0, 0, 1))
    starts = tuple((max(0, row - lower), max(0, col - lower)) for row, col in chart.chip_starts)
    return replace(values, chart=replace(chart, vp=vp, coins=coins, chip_starts=starts))


def _flowers(values: Values, rng: Random) -> Values:
    care, price = rng.uniform(0.85, 1.2), rng.uniform(0.8, 1.3)

    def varied(face: Face, vp: float, more: int) -> Face:
        points = _scaled(face.vp, vp, rng) + more
        return replace(face, vp=points, care=min(4, _scaled(face.care, care, rng)))

    basic_vp, hybrid_vp, more = rng.uniform(0.7, 1.3), rng.uniform(0.8, 1.3), rng.randrange(3)
    basics = {
        id: replace(varied(face, basic_vp, 0), price=tuple(round(p * price) for p in face.price))
        for id, face in values.basic_flowers.items()
    }
    hybrids = {id: varied(face, hybrid_vp, more) for id, face in values.hybrid_flowers.items()}
    return replace(values, basic_flowers=basics, hybrid_flowers=hybrids)


def _fragrances(values: Values, rng: Random) -> Values:
    if rng.random() < 0.5:
        return values
    shares = [rng.choice((0.2, 0.5, 1, 1)) for _ in FRAGRANCES]

    def scented(faces: Mapping[str, Face]) -> dict[str, Face]:
        scents = rng.choices(FRAGRANCES, shares, k=len(faces))
        return {id: replace(faces[id], fragrance=s) for id, s in zip(faces, scents, strict=True)}

    basics, hybrids = scented(values.basic_flowers), scented(values.hybrid_flowers)
    return replace(values, basic_flowers=basics, hybrid_flowers=hybrids)


def _contracts(values: Values, rng: Random) -> Values:
    factors = {"vp": rng.uniform(0.7, 1.6), "coins": rng.uniform(0.75, 1.35)}

    def varied(face: ContractFace) -> ContractFace:
        ribbons = tuple(_scaled_bonus(ribbon, factors, rng) for ribbon in face.ribbons)
        return replace(face, ribbons=ribbons, vp=_scaled(face.vp, factors["vp"], rng))

    return replace(values, contracts={id: varied(face) for id, face in values.contracts.items()})


def _research(values: Values, rng: Random) -> Values:
    research = list(values.research)
    for space in rng.sample(range(2, len(research)), rng.randint(1, 3)):
        research[space] = dict(rng.choice(RESEARCH_BONUSES))
    return replace(values, research=tuple(research))


def _tracks(values: Values, rng: Random) -> Values:
    watermills = [*values.mills.first_watermill.values(), {WAND: 1}, {"coins": 2, "vp": 2}]
    mills = replace(
        values.mills,
        windmill_supply=(rng.choice((2, 2, 3)),) * 3,
        first_watermill={id: rng.choice(watermills) for id in values.mills.first_watermill},
    )
    skills = tuple(max(1, space - rng.randrange(3)) for space in values.award.skills)
    robots = replace(values.automation, small_length=rng.choice((3, 3, 4)))
    award = replace(values.award, skills=tuple(sorted(set(skills))))
    return replace(values, mills=mills, award=award, automation=robots)


def _events(values: Values, rng: Random) -> Values:
    factor = rng.uniform(0.7, 1.5)
    events, flags = (
        {
            id: replace(t, reward=round(t.reward * factor), penalty=round(t.penalty * factor))
            for id, t in tiles.items()
        }
        for tiles in (values.events, values.flag_tiles)
    )
    return replace(values, events=events, flag_tiles=flags)
