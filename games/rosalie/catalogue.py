"""The faces of all cards and boards, each with the origins of its values."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from engine import JSON, Edition
from games.rosalie import terms
from games.rosalie.ability import Ability, Character
from games.rosalie.characters import characters_in
from games.rosalie.counts import ITEMS
from games.rosalie.edition import Values
from games.rosalie.garden import PLOTS, SITES
from games.rosalie.rules.gains import CATEGORIES
from games.rosalie.skills import SKILLS
from games.rosalie.words.glossary import FEATURE_TEXTS, ROW_TEXTS
from games.rosalie.words.names import FEATURE_NAMES, GOOD_NAMES

BOARDS = ("fees", "chart", "charm", "award", "automation", "mills")
TILES = ("milestones", "demand", "solo_cards")
PRINTED = {
    "wages": terms.WAGES,
    "cycles": tuple(terms.CYCLES.values()),
    "copy_fees": tuple(terms.COPY_FEES.values()),
    "research_prices": tuple(terms.RESEARCH_PRICES.values()),
    "starting_gardeners": terms.STARTING_GARDENERS,
    "slot_size": terms.SLOT_SIZE,
    "milestone_flags": terms.MILESTONE_FLAGS,
}


def catalogue(edition: Edition[Values]) -> JSON:
    values = _plain(edition.values)
    characters = characters_in(edition.values).values()

    def marked(path: str, face: JSON) -> JSON:
        return face | {"origins": {key: edition.origin(f"{path}.{key}") for key in face}}

    def cards(table: str, **extra: str) -> JSON:
        return {id: marked(f"{table}.{id}", face) | extra for id, face in values[table].items()}

    def listed(table: str, key: str, faces: Mapping[Any, Any]) -> JSON:
        return {
            name: {key: face, "origins": {key: edition.origin(f"{table}.{name}")}}
            for name, face in faces.items()
        }

    def bonuses(table: str) -> list[JSON]:
        return list(listed(table, "bonus", dict(enumerate(values[table]))).values())

    shown: JSON = _plain(
        {
            "edition": edition.id,
            "flowers": cards("starter_flowers", kind="starter")
            | cards("basic_flowers", kind="basic")
            | cards("hybrid_flowers", kind="hybrid"),
            "contracts": cards("starter_contracts", kind="starter")
            | cards("contracts", kind="standard"),
            "events": cards("events", kind="event") | cards("flag_tiles", kind="flag"),
            **{table: cards(table) for table in TILES},
            **{board: marked(board, values[board]) for board in BOARDS},
            "buyer_chips": listed("buyer_chips", "tiles", values["buyer_chips"]),
            "research": bonuses("research"),
            "contract_tiles": bonuses("contract_tiles"),
            "characters": _characters(characters),
            "abilities": _abilities(characters, cards("ability_cards")),
            "skills": {id: _ability(skill) for id, skill in SKILLS.items()},
            **_vocabulary(),
        }
    )
    return shown


def _plain(data: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(data))


def _characters(characters: Collection[Character]) -> JSON:
    return {
        character.id: {
            "name": character.name,
            "summary": character.summary,
            "basic": character.basic.id,
            "cards": [card.id for card in character.cards],
            "third_watermill": character.third_watermill.id,
            "counter": character.counter or None,
        }
        for character in characters
    }


def _ability(ability: Ability) -> JSON:
    origins = {"name": "house", "text": ability.origin}
    if ability.contract_tiles:
        origins["contract_tiles"] = "house"
    return {"name": ability.name, "text": ability.text, "origins": origins}


def _abilities(characters: Collection[Character], card_faces: JSON) -> JSON:
    shown = {}
    for character in characters:
        for ability in character.abilities:
            face = _ability(ability) | {"character": character.id}
            if card := card_faces.get(ability.id):
                origins = face["origins"] | card["origins"] | {"interest": "printed"}
                face |= card | {"interest": ability.interest, "origins": origins}
                face["contract_tiles"] = ability.contract_tiles
            shown[ability.id] = face
    return shown


def _vocabulary() -> JSON:
    return {
        "rows": [{"id": row, "name": row.title(), "text": ROW_TEXTS[row]} for row in terms.ROWS],
        "features": {
            id: {"name": FEATURE_NAMES[id], "text": FEATURE_TEXTS[id], "copies": copies}
            for id, copies in terms.FEATURES.items()
        },
        "sites": {
            site.name: {"special": site.special, "plots": [PLOTS[plot] for plot in site.plots]}
            for site in SITES
        },
        "colours": {"basic": terms.BASICS, "hybrid": terms.HYBRIDS},
        "flags": {flag: flag.title() for flag in terms.FLAGS},
        "goods": GOOD_NAMES,
        "items": {id: item.label for id, item in ITEMS.items()},
        "categories": CATEGORIES,
        "printed": PRINTED,
    }
