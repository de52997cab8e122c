"""The hooks by which abilities and skills change the rules. Each does nothing unless overridden."""

from __future__ import annotations

from inspect import getdoc
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from games.rosalie.table import Estate, Table
    from games.rosalie.terms import Bonus


class Cost(Struct, frozen=True, gc=False):
    gardeners: int
    coins: int


class Ability:
    """A subclass's docstring is the text that players read."""

    id: str
    name: str
    interest = 0
    """What an Ability Card costs at set-up."""
    origin = "printed"

    electricity_supply = 0
    extra_small_robots = 0
    """Robots that wait on the last space of the Small Robot track."""
    small_robot_care = 0
    gardener_care = 0
    free_care = 0
    big_robots_force_bloom = False
    wild_fragrances = 0
    contract_tiles: tuple[int, ...] = ()
    """The slots, from 0, whose Contract Bonus Tiles this brings."""

    free_action = False
    """Whether `use` is a Free Action of its owner's turn."""
    follows = ""
    """The Estate Action after which `use` is offered."""
    once_a_round = False

    @property
    def text(self) -> str:
        return " ".join((getdoc(self) or "").split())

    def can_use(self, table: Table, estate: Estate) -> bool:
        return True

    def worth_asking(self, table: Table, estate: Estate) -> bool:
        """Whether a proposed ability could be used, if only after Free Actions."""
        return self.can_use(table, estate)

    def use(self, table: Table, estate: Estate) -> None: ...

    def action_cost(self, estate: Estate, row: str, repeat: bool, cost: Cost) -> Cost:
        return cost

    def flower_price(self, price: int) -> int:
        return price

    def care_cost(self, estate: Estate, plot: int, cost: int) -> int:
        return cost

    def wage(self, estate: Estate, wage: int) -> int:
        return wage

    def income(self, table: Table, estate: Estate) -> Bonus:
        return {}

    def final_vp(self, estate: Estate) -> int:
        return 0

    def on_activate(self, table: Table, estate: Estate) -> None: ...

    def on_free_action(self, table: Table, estate: Estate, used: Ability) -> None: ...

    def on_buy_flower(self, table: Table, estate: Estate) -> None: ...

    def on_acquire_flower(self, table: Table, estate: Estate) -> None: ...

    def on_robot(self, table: Table, estate: Estate) -> None: ...

    def on_build(self, table: Table, estate: Estate) -> None: ...

    def on_greenhouse(self, table: Table, estate: Estate) -> None: ...

    def on_hire(self, table: Table, estate: Estate) -> None: ...

    def on_charm(self, table: Table, estate: Estate, spaces: int) -> None: ...

    def on_care(self, table: Table, estate: Estate, gardeners: int) -> None: ...

    def on_take_contract(self, table: Table, estate: Estate) -> None: ...

    def on_complete(self, table: Table, estate: Estate, slot: int) -> None:
        """A Contract was completed in this slot, counted from 0."""

    def on_fully_complete(self, table: Table, estate: Estate) -> None: ...


class Character(NamedTuple):
    id: str
    name: str
    summary: str
    basic: Ability
    cards: tuple[Ability, ...]
    third_watermill: Ability
    counter: str = ""
    """What `Estate.counter` shows for her, if players need to see it."""

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (self.basic, *self.cards, self.third_watermill)
