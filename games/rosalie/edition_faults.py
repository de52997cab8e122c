"""What would make an edition unplayable, or contradict the rulebook."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sized

from games.rosalie.characters import CHARACTERS
from games.rosalie.counts import ITEMS
from games.rosalie.edition import Chart, Values
from games.rosalie.terms import (
    BASICS,
    BONUS_KEYS,
    CHIPS,
    COLOURS,
    FLAGS,
    HYBRIDS,
    RESOURCES,
    ROWS,
    TRACK_LENGTH,
    UNIQUE_FEATURES,
    WILD,
)

PRINTED_COUNTS = {
    "basic_flowers": 48,
    "hybrid_flowers": 36,
    "starter_flowers": 8,
    "contracts": 40,
    "starter_contracts": 8,
    "solo_cards": 12,
    "demand": 12,
    "milestones": 4,
    "events": 4,
    "flag_tiles": 4,
    "research": TRACK_LENGTH,
}
CARD_TABLES = (
    "starter_flowers",
    "basic_flowers",
    "hybrid_flowers",
    "starter_contracts",
    "contracts",
    "events",
    "flag_tiles",
)
BIG_TRACK_LENGTH = 7
# Bonuses won while all play at once must not reach the Market, or set off abilities that would.
PRIVATE_BONUSES = tuple(key for key in BONUS_KEYS if key not in ("basic_flower", "automation"))
# The drafts are revealed together, and leave no room for a choice.
SETUP_BONUSES = (*RESOURCES, "coins")


def edition_faults(values: Values) -> Iterator[str]:
    for table, count in PRINTED_COUNTS.items():
        yield from _sized(table, getattr(values, table), count)
    yield from _distinct_ids(values)
    yield from _chart(values.chart)
    yield from _tracks(values)
    yield from _flowers(values)
    yield from _contracts(values)
    yield from _tiles(values)
    yield from _ability_cards(values)


def _sized(key: str, items: Sized, count: int) -> Iterator[str]:
    if len(items) != count:
        yield f"{key}: needs {count} entries, not {len(items)}"


def _among(key: str, used: Iterable[object], allowed: Collection[object]) -> Iterator[str]:
    for value in dict.fromkeys(used):
        if value not in allowed:
            yield f"{key}: {value!r} is not one of {', '.join(map(str, allowed))}"


def _exactly(key: str, used: Collection[str], wanted: Collection[str]) -> Iterator[str]:
    for name in wanted:
        if name not in used:
            yield f"{key}: {name} is missing"
    for name in used:
        if name not in wanted:
            yield f"{key}: {name} is unknown"


def _distinct_ids(values: Values) -> Iterator[str]:
    seen: set[str] = set()
    for table in CARD_TABLES:
        cards = getattr(values, table)
        yield from (f"{table}.{id}: another card has this id" for id in cards if id in seen)
        seen.update(cards)


def _chart(chart: Chart) -> Iterator[str]:
    height, width = len(chart.vp), len(chart.vp[0]) if chart.vp else 0
    if not (2 <= height <= 10 and 2 <= width <= 10):
        yield "chart.vp: needs 2 to 10 rows and 2 to 10 columns"
    for name in ("vp", "coins", "vp_arrows", "coin_arrows"):
        if [len(row) for row in getattr(chart, name)] != [width] * height:
            yield f"chart.{name}: needs {height} rows of {width}"
    yield from _sized("chart.chip_starts", chart.chip_starts, len(CHIPS))
    for row, column in chart.chip_starts:
        if row >= height or column >= width:
            yield f"chart.chip_starts: [{row}, {column}] is off the chart"


def _tracks(values: Values) -> Iterator[str]:
    charm, award, robots, chart = values.charm, values.award, values.automation, values.chart.vp
    if charm.lowest > -2 or charm.highest < 4:
        yield "charm: the track must reach from -2 or less to 4 or more"
    yield from _among("charm.rows", charm.rows, range(len(chart)))
    if award.end < 1:
        yield "award.columns: needs at least 2 spaces"
    yield from _among("award.columns", award.columns, range(len(chart[0]) if chart else 0))
    yield from _among("award.skills", award.skills, range(1, award.end + 1))
    if not award.skills:
        yield "award.skills: needs at least one space"
    yield from _among("automation.small_robots", robots.small_robots, range(1, robots.small_length))
    yield from _among("automation.big_robots", robots.big_robots, range(1, BIG_TRACK_LENGTH + 1))
    yield from _sized("automation.big_care", robots.big_care, BIG_TRACK_LENGTH)
    yield from _among("automation.big_care", robots.big_care, range(1, 5))
    yield from _exactly("mills.first_watermill", values.mills.first_watermill, CHARACTERS)
    for id, bonus in values.mills.first_watermill.items():
        yield from _among(f"mills.first_watermill.{id}", bonus, PRIVATE_BONUSES)
    for space, bonus in enumerate(values.research):
        yield from _among(f"research.{space}", bonus, BONUS_KEYS)


def _flowers(values: Values) -> Iterator[str]:
    tables = (
        ("starter_flowers", values.starter_flowers, BASICS, SETUP_BONUSES),
        ("basic_flowers", values.basic_flowers, BASICS, PRIVATE_BONUSES),
        ("hybrid_flowers", values.hybrid_flowers, HYBRIDS, PRIVATE_BONUSES),
    )
    for table, faces, colours, bonuses in tables:
        for id, face in faces.items():
            yield from _among(f"{table}.{id}.colour", [face.colour], colours)
            yield from _among(f"{table}.{id}.flag", [face.flag], FLAGS)
            yield from _among(f"{table}.{id}.bonus", face.bonus, bonuses)
    for id, hybrid in values.hybrid_flowers.items():
        yield from _among(f"hybrid_flowers.{id}.parents", hybrid.parents, BASICS)
    if Counter(face.colour for face in values.starter_flowers.values()) != Counter(BASICS * 2):
        yield "starter_flowers: needs two sides of each Basic colour"


def _contracts(values: Values) -> Iterator[str]:
    tables = (("starter_contracts", values.starter_contracts), ("contracts", values.contracts))
    for table, faces in tables:
        for id, face in faces.items():
            yield from _among(f"{table}.{id}.tiles", face.tiles, (*COLOURS, WILD))
            for slot, ribbon in enumerate(face.ribbons):
                yield from _among(f"{table}.{id}.ribbons.{slot}", ribbon, PRIVATE_BONUSES)
    for slot, bonus in enumerate(values.contract_tiles):
        yield from _among(f"contract_tiles.{slot}", bonus, PRIVATE_BONUSES)


def _tiles(values: Values) -> Iterator[str]:
    yield from _exactly("buyer_chips", values.buyer_chips, CHIPS)
    for chip, tiles in values.buyer_chips.items():
        yield from _among(f"buyer_chips.{chip}", tiles, HYBRIDS)
    for id, milestone in values.milestones.items():
        yield from _among(f"milestones.{id}.item", [milestone.item], ITEMS)
    for id, event in values.events.items():
        yield from _among(f"events.{id}.item", [event.item], ITEMS)
    yield from _exactly("flag_tiles", [tile.item for tile in values.flag_tiles.values()], FLAGS)
    if Counter(tile.players for tile in values.demand.values()) != Counter((2, 3, 4) * 4):
        yield "demand: needs 4 tiles each for 2, 3 and 4 players"
    for id, tile in values.demand.items():
        yield from _exactly(f"demand.{id}.white", tile.white, CHIPS)
        yield from _exactly(f"demand.{id}.brown", tile.brown, CHIPS)
    for id, card in values.solo_cards.items():
        yield from _among(f"solo_cards.{id}.row", [card.row], ROWS)
        yield from _among(f"solo_cards.{id}.chip", [card.chip], CHIPS)


def _ability_cards(values: Values) -> Iterator[str]:
    faces = values.ability_cards
    cards = [card.id for character in CHARACTERS.values() for card in character.cards]
    yield from _exactly("ability_cards", faces, cards)
    for id, face in faces.items():
        yield from _among(f"ability_cards.{id}.gain", face.gain, SETUP_BONUSES)
    for character in CHARACTERS.values():
        starred = sum(faces[card.id].starred for card in character.cards if card.id in faces)
        if starred != len(UNIQUE_FEATURES):
            yield f"ability_cards: {character.name} needs 4 starred cards, not {starred}"
