"""A position as JSON data, with each card and ability given by its id."""

from typing import Any

import msgspec

from engine import JSON
from games.rosalie.ability import Ability
from games.rosalie.box import Box, Contract, Flower
from games.rosalie.characters import ABILITIES
from games.rosalie.skills import SKILLS
from games.rosalie.table import Table

GAME_NAME = "rosalie"
FORMAT = 1

_encoder = msgspec.json.Encoder(enc_hook=lambda piece: piece.id)


def dump(table: Table) -> JSON:
    position = msgspec.json.decode(_encoder.encode(msgspec.structs.replace(table, log=None)))
    return {"game": GAME_NAME, "format": FORMAT, "edition": table.box.id, "table": position}


def load(saved: JSON, box: Box) -> Table:
    pieces: dict[type, dict[str, Any]] = {
        Box: {box.id: box},
        Flower: box.flowers,
        Contract: box.contracts,
        Ability: ABILITIES | SKILLS,
    }

    def piece(kind: type, id: str | None) -> Any:
        return None if id is None else pieces[kind][id]

    return msgspec.convert(saved["table"], Table, dec_hook=piece)
