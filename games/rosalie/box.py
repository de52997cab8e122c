"""An edition unpacked for play: its cards as objects, each with the moves that name it."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from engine.moves import move
from games.rosalie.edition import BasicFace, ContractFace, HybridFace, StarterFace, Values
from games.rosalie.terms import WILD

Needs: TypeAlias = tuple[tuple[str, int], ...]
"""Flower Tiles asked for, as pairs of colour and number."""


def needs_of(tiles: Iterable[str]) -> Needs:
    return tuple(Counter(tile for tile in tiles if tile != WILD).items())


class Flower:
    """A flower card. `price` and `tier` are indexed by season: Spring 0, Autumn 1."""

    def __init__(self, id: str, face: BasicFace | HybridFace | StarterFace) -> None:
        self.id = id
        self.name = face.name
        self.colour = face.colour
        self.care = face.care
        self.charm = face.charm
        self.fragrance: int = face.fragrance
        self.flag = face.flag
        self.vp = face.vp
        self.two_season = face.two_season
        self.bonus = face.bonus
        self.hybrid = isinstance(face, HybridFace)
        self.parents: Needs = ()
        self.price = (0, 0)
        self.tier: tuple[int, int] = (0, 0)
        if isinstance(face, HybridFace):
            self.parents = needs_of(face.parents)
        elif isinstance(face, BasicFace):
            self.price, self.tier = face.price, face.tier
        else:
            self.price = (face.price, face.price)
        self.buy = move("buy", id)
        self.harvest = move("harvest", id)

    def __repr__(self) -> str:
        return f"<Flower {self.id}>"


class Contract:
    def __init__(self, id: str, face: ContractFace) -> None:
        self.id = id
        self.name = face.name
        self.needs = needs_of(face.tiles)
        self.wilds = face.tiles.count(WILD)
        self.size = len(face.tiles)
        self.ribbons = face.ribbons
        self.vp = face.vp

    def __repr__(self) -> str:
        return f"<Contract {self.id}>"


class Box:
    """All that stays the same throughout a game. Every copy of a position shares one."""

    def __init__(self, edition_id: str, values: Values) -> None:
        self.id = edition_id
        self.values = values
        flowers = values.starter_flowers | values.basic_flowers | values.hybrid_flowers
        self.flowers = {id: Flower(id, face) for id, face in flowers.items()}
        contracts = values.starter_contracts | values.contracts
        self.contracts = {id: Contract(id, face) for id, face in contracts.items()}
        self.contests = values.events | values.flag_tiles
        self.chip_needs = {chip: needs_of(tiles) for chip, tiles in values.buyer_chips.items()}
        self.top_row = len(values.chart.vp) - 1
        self.last_column = len(values.chart.vp[0]) - 1
