"""The shape of an edition file, and what makes one unplayable."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from engine.editions import ALWAYS_HASHED
from games.pollinators import printed
from games.pollinators.printed import Colour, Life, Time

Id = Annotated[str, Meta(pattern=r"\A[a-z][a-z0-9-]{0,39}\Z")]
# Braces would be taken for a seat's name in the log.
Name = Annotated[str, Meta(pattern=r"\A[^\s{}\x00-\x1f][^{}\x00-\x1f]{0,29}\Z")]
Combo = Annotated[tuple[Colour, ...], Meta(min_length=1, max_length=6)]


class Flower(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    colour: Colour
    life: Life
    points: Annotated[int, Meta(ge=1, le=9)]
    count: Annotated[int, Meta(ge=1, le=12)]


class Pollinator(Struct, frozen=True, forbid_unknown_fields=True):
    points: Annotated[int, Meta(ge=1, le=30)]
    times: tuple[Time, ...]
    combos: Annotated[tuple[Combo, ...], ALWAYS_HASHED] = ()
    alike: Annotated[int, ALWAYS_HASHED] = 0
    """In place of combos: this many flowers of any one colour."""


class Actions(Struct, frozen=True, forbid_unknown_fields=True):
    fertilizer_points: Annotated[int, Meta(ge=1, le=9)]
    heat_wave_colours: Combo
    cold_front_colours: Combo


class Values(Struct, frozen=True, forbid_unknown_fields=True):
    flowers: tuple[Flower, ...]
    pollinators: dict[str, Pollinator]
    actions: Actions


def faults(values: Values) -> Iterator[str]:
    yield from _flower_faults(values.flowers)
    yield from _pollinator_faults(values.pollinators)
    for key in ("heat_wave_colours", "cold_front_colours"):
        colours = getattr(values.actions, key)
        if len(set(colours)) < len(colours):
            yield f"actions.{key}: names a colour twice"
        for colour in colours:
            if not printed.FLOWER_COUNTS["annual"][colour]:
                yield f"actions.{key}: there are no {colour} annuals to hit"


def _flower_faults(flowers: tuple[Flower, ...]) -> Iterator[str]:
    ids, names = {*printed.SPECIES, *printed.ACTION_COUNTS}, set()
    counts: Counter[tuple[Life, Colour]] = Counter()
    for index, flower in enumerate(flowers):
        if flower.id in ids:
            yield f"flowers.{index}.id: another card is already {flower.id}"
        if flower.name in names:
            yield f"flowers.{index}.name: another flower is already {flower.name}"
        ids.add(flower.id)
        names.add(flower.name)
        counts[flower.life, flower.colour] += flower.count
    for life, by_colour in printed.FLOWER_COUNTS.items():
        for colour, count in by_colour.items():
            if (found := counts[life, colour]) != count:
                yield f"flowers: the game has {count} {colour} {life}s, not {found}"
    if all(flower.points > printed.BUDGET for flower in flowers):
        yield f"flowers: none can be planted with a turn's {printed.BUDGET} points"


def _pollinator_faults(pollinators: dict[str, Pollinator]) -> Iterator[str]:
    for species in printed.SPECIES:
        if species not in pollinators:
            yield f"pollinators.{species}: this species is missing"
    owners: dict[tuple[Colour, ...], str] = {}
    for species, pollinator in pollinators.items():
        key = f"pollinators.{species}"
        if species not in printed.SPECIES:
            yield f"{key}: the species are {', '.join(printed.SPECIES)}"
            continue
        yield from _species_faults(species, pollinator)
        for combo in pollinator.combos:
            colours = tuple(sorted(combo))
            if colours in owners:
                yield f"{key}.combos: the {owners[colours]} already has this combo"
            owners[colours] = species
            if combo.count("pink") > printed.PERENNIAL_LIMIT:
                yield f"{key}.combos: no garden can hold that many pink flowers, all perennials"


def _species_faults(species: str, pollinator: Pollinator) -> Iterator[str]:
    key = f"pollinators.{species}"
    if species == "beetle":
        if sorted(pollinator.times) != sorted(printed.TIMES):
            yield f"{key}.times: the beetle moves by both day and night"
    elif len(pollinator.times) != 1:
        yield f"{key}.times: needs either day or night"
    alike = printed.BEE_FLOWERS if species == "bee" else 0
    if pollinator.alike != alike:
        yield f"{key}.alike: only the bee takes flowers of any one colour, and it takes three"
    combos = {"bee": 0, "butterfly": 2}.get(species, 1)
    if len(pollinator.combos) != combos:
        yield f"{key}.combos: needs {combos}, not {len(pollinator.combos)}"
