"""The shape of an edition file: every value that the rulebook leaves to the components."""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from engine.editions import ALWAYS_HASHED

Id: TypeAlias = Annotated[str, Meta(pattern=r"\A[a-z][a-z0-9-]{0,39}\Z")]
Name: TypeAlias = Annotated[str, Meta(pattern=r"\A[^{}\x00-\x1f]{1,40}\Z")]
Amount: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Charm: TypeAlias = Annotated[int, Meta(ge=-20, le=20)]
Gain: TypeAlias = dict[str, Annotated[int, Meta(ge=1, le=30)]]
Tier: TypeAlias = Literal[0, 1, 2]
Downhill: TypeAlias = Literal["left", "down"]
Uphill: TypeAlias = Literal["stay", "up", "right", "curve"]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class FlowerFace(Part, frozen=True):
    name: Name
    colour: str
    care: Amount
    charm: Charm
    fragrance: Literal[1, 2, 3, 4]
    flag: str
    vp: Amount
    two_season: bool


class BasicFace(FlowerFace, frozen=True):
    price: tuple[Amount, Amount]
    """In Spring and in Autumn, as is `tier`."""
    tier: tuple[Tier, Tier]
    bonus: Annotated[Gain, ALWAYS_HASHED] = {}


class HybridFace(FlowerFace, frozen=True):
    parents: tuple[str, str]
    bonus: Annotated[Gain, ALWAYS_HASHED] = {}


class StarterFace(FlowerFace, frozen=True):
    """One side of a Starter Flower. The two sides of a card share its colour."""

    price: Amount
    bonus: Annotated[Gain, ALWAYS_HASHED] = {}


class ContractFace(Part, frozen=True):
    name: Name
    tiles: Annotated[tuple[str, ...], Meta(min_length=1, max_length=6)]
    ribbons: Annotated[tuple[Gain, ...], Meta(min_length=2, max_length=3)]
    vp: Amount


class Fees(Part, frozen=True):
    cultivate: Amount
    automate: Amount
    construct: Amount
    contract: Amount
    develop: Amount
    hire: Amount
    repeat: Amount


class Chart(Part, frozen=True):
    """The Income Chart. Each grid lists its rows from the bottom up."""

    vp: tuple[tuple[Amount, ...], ...]
    coins: tuple[tuple[Amount, ...], ...]
    vp_arrows: tuple[tuple[Downhill, ...], ...]
    coin_arrows: tuple[tuple[Downhill, ...], ...]
    chip_starts: tuple[tuple[Amount, Amount], ...]


class CharmTrack(Part, frozen=True):
    lowest: Charm
    rows: tuple[Amount, ...]
    """The chart row of each space, from the lowest."""
    overflow_coins: Amount

    @property
    def highest(self) -> int:
        return self.lowest + len(self.rows) - 1


class AwardTrack(Part, frozen=True):
    columns: tuple[Amount, ...]
    """The chart column of each space, from 0."""
    skills: tuple[Amount, ...]

    @property
    def end(self) -> int:
        return len(self.columns) - 1


class Automation(Part, frozen=True):
    small_length: Annotated[int, Meta(ge=3, le=12)]
    small_robots: tuple[Amount, Amount]
    big_robots: tuple[Amount, Amount, Amount, Amount]
    big_care: tuple[Amount, ...]
    """What a Big Robot gives on each space of its track, from the first."""


class Mills(Part, frozen=True):
    windmill_supply: tuple[Amount, Amount, Amount]
    first_watermill: dict[str, Gain]
    """By character."""


class AbilityCard(Part, frozen=True):
    gain: Gain
    starred: Annotated[bool, ALWAYS_HASHED] = False


class Milestone(Part, frozen=True):
    item: str
    count: Amount


class Contest(Part, frozen=True):
    """An Event Tile or a Flag Tile."""

    name: Name
    item: str
    early: Amount
    late: Amount
    reward: Amount
    penalty: Amount


class DemandTile(Part, frozen=True):
    players: Literal[2, 3, 4]
    white: dict[str, Uphill]
    brown: dict[str, Uphill]


class SoloCard(Part, frozen=True):
    row: str
    chip: str
    rounds: tuple[Literal[5, 6, 7], ...]


class Values(Part, frozen=True):
    fees: Fees
    chart: Chart
    charm: CharmTrack
    award: AwardTrack
    automation: Automation
    mills: Mills
    research: tuple[Gain, ...]
    contract_tiles: tuple[Gain, Gain, Gain]
    buyer_chips: dict[str, tuple[str, str, str]]
    milestones: dict[Id, Milestone]
    events: dict[Id, Contest]
    flag_tiles: dict[Id, Contest]
    demand: dict[Id, DemandTile]
    solo_cards: dict[Id, SoloCard]
    ability_cards: dict[Id, AbilityCard]
    starter_flowers: dict[Id, StarterFace]
    basic_flowers: dict[Id, BasicFace]
    hybrid_flowers: dict[Id, HybridFace]
    starter_contracts: dict[Id, ContractFace]
    contracts: dict[Id, ContractFace]
