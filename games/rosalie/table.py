"""A position, as plain data.

Apart from `Table.estates` and `Estate.stock`, no field is ever changed in place: it is given a new
value. So a copy shares nearly everything with its original.
"""

from typing import Self, TypeAlias, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine import Event
from games.rosalie.ability import Ability
from games.rosalie.box import Box, Contract, Flower, Needs
from games.rosalie.garden import HEIGHT
from games.rosalie.terms import (
    DEBT_LIMIT,
    GOODS,
    LOAN,
    STARTING_COINS,
    STARTING_DEBT,
    STARTING_GARDENERS,
    UNIQUE_FEATURES,
    Phase,
)

T = TypeVar("T")

Robot: TypeAlias = tuple[str, tuple[int, ...]]
"""A robot at work: its size, and the one or two plots that it cares for."""
Entry: TypeAlias = tuple[int, str, str, int]
"""VP won or lost in play: the round, the score category, the source's name and the amount."""
Board: TypeAlias = dict[str, int]
"""An action board: whose token lies in each taken row."""


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


class Step(Struct, frozen=True, array_like=True, gc=False):
    """A decision that a seat still owes. Its kind says what the other two fields mean."""

    kind: str
    what: str = ""
    count: int = 0


class Plan(Struct, frozen=True, gc=False):
    """How a garden is cared for and powered this round."""

    gardeners: int = 0
    shovels: int = 0
    robots: tuple[Robot, ...] = ()
    lit: tuple[int, ...] = ()
    """The columns whose Greenhouses are powered."""
    given_up: tuple[int, ...] = ()


class Draft(Struct, frozen=True, gc=False):
    """Set-up choices, which stay secret and have no effect until everyone has made theirs."""

    dealt: tuple[str, ...] = ()
    contract: str = ""
    cards: tuple[str, ...] = ()
    starters: tuple[str, ...] = ()


class Deck(Struct, frozen=True, gc=False):
    cards: tuple[str, ...]
    """The top card is the last."""
    discards: tuple[str, ...] = ()
    shuffles: int = 1


class Mio(Struct, frozen=True, gc=False):
    deck: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    """Those revealed this round, of which the first `flipped` are face down again."""
    flipped: int = 0


class Estate(Struct, gc=False):
    """All that one seat owns."""

    seat: int
    steps: tuple[Step, ...] = ()
    """A stack: the last is the decision at hand."""
    character: str = ""
    draft: Draft = Draft()
    cards: tuple[Ability, ...] = ()
    """The Ability Cards above the four unique features, built or not."""
    abilities: tuple[Ability, ...] = ()
    """All that is active, Skill Tiles included."""
    used: tuple[str, ...] = ()
    """Abilities exhausted, and skills rotated, this round."""
    counter: int = 0
    """The character's own tally, such as Coins on her portrait."""

    coins: int = STARTING_COINS
    debt: int = STARTING_DEBT
    interest: int = 0
    loans: int = 0
    """All the loans ever taken, by which an offer tells borrowing from other changes."""
    stock: dict[str, int] = field(default_factory=lambda: dict.fromkeys(GOODS, 0))
    earned: dict[str, int] = {}
    """VP tokens, by score category."""
    ledger: tuple[Entry, ...] = ()
    """Where `earned` came from. A game saved by release 0.1.0 lacks the entries up to then."""
    progress: tuple[int, ...] = ()
    charm: int = 0
    award: int = 0
    milestone: bool = False

    gardeners: int = STARTING_GARDENERS
    """Those in the Potting Shed and ready for work. `recruits` join them next cycle."""
    recruits: int = 0
    hired: int = 0
    small_track: int = 0
    big_track: int = 0
    small_robots: int = 0
    big_robots: int = 0

    garden: tuple[Flower | None, ...] = (None,) * HEIGHT
    features: tuple[str | None, ...] = (None,) * (HEIGHT - 1)
    greenhouses: tuple[int, ...] = ()
    seedlings: tuple[tuple[Flower, ...], ...] = ((), ())
    harvested: tuple[Flower, ...] = ()
    withered: tuple[Flower, ...] = ()
    boxed: tuple[Flower, ...] = ()
    """Flowers that were dug up to make room."""
    contracts: tuple[tuple[Contract, ...], ...] = ((), (), (), ())
    plan: Plan = Plan()

    row: str = ""
    """This cycle's row, which is sealed until everyone has one."""
    copy_fee: tuple[int, int] | None = None
    """A seat and the Coins that it gets when the boards pass."""
    drawn: tuple[Flower, ...] = ()
    seen: tuple[str, ...] = ()
    """Cards that this seat put under a deck, and so can follow until they are reshuffled."""

    @property
    def vp(self) -> int:
        return sum(self.earned.values())

    @property
    def flowers(self) -> list[Flower]:
        return [flower for flower in self.garden if flower]

    @property
    def columns(self) -> int:
        return len(self.garden) // HEIGHT

    @property
    def built(self) -> list[str]:
        return [feature for feature in self.features if feature]

    @property
    def robots(self) -> int:
        return self.small_robots + self.big_robots

    def card_for(self, feature: str) -> Ability:
        """The Ability Card that a unique feature brings into play."""
        return self.cards[UNIQUE_FEATURES.index(feature)]

    def can_pay(self, coins: int) -> bool:
        """Whether the Coins are at hand or can be borrowed."""
        return coins <= self.coins or coins <= self.coins + LOAN * (DEBT_LIMIT - self.debt)

    def holds(self, needs: Needs) -> bool:
        for good, count in needs:  # noqa: SIM110 - a generator here slows every playout
            if self.stock[good] < count:
                return False
        return True

    def push(self, *steps: Step) -> None:
        """Add decisions, of which the last comes first."""
        self.steps += steps

    def pop(self) -> Step:
        step, self.steps = self.steps[-1], self.steps[:-1]
        return step

    def copy(self) -> Self:
        return replace(self, stock=self.stock.copy())


class Table(Struct, gc=False):
    box: Box
    seed: str
    """In hexadecimal, since JSON readers lose the low bits of so large a number."""
    options: tuple[str, ...]
    estates: list[Estate]
    start_player: int

    decks: dict[str, Deck]
    chips: dict[str, tuple[int, int]]
    """The row and column of each Buyer Chip on the Income Chart, from the bottom left."""
    milestone: str
    milestone_flag: str
    contests: tuple[str, ...]
    demand: tuple[str, ...]
    markers: tuple[tuple[int, int], ...]
    """Each Turn Order Marker's space (11 to 20 are the flipped side) and height in its stack."""
    boards: tuple[Board, ...]
    """The action board in front of each player."""
    mio: Mio | None = None
    market: tuple[tuple[Flower, ...], ...] = ((), (), ())
    display: tuple[Contract, ...] = ()

    phase: Phase = Phase.CHARACTERS
    round: int = 0
    cycle: int = 0
    order: tuple[int, ...] = ()
    """The turn order, which is fixed for the length of a cycle or phase."""
    queue: tuple[int, ...] = ()
    """Who still has a turn to come in this cycle or phase."""
    nudges: int = 0
    """How often Present has moved a Buyer Chip, which is the only way a price rises in a round."""
    turn: int = 0
    barriers: int = 0
    log: list[Event] | None = None

    @property
    def autumn(self) -> bool:
        return self.round > 0 and self.round % 2 == 0

    def who(self, player: int) -> str:
        """A player as the log names them."""
        return f"{{{player}}}" if player < len(self.estates) else "Mio"

    def copy(self) -> Self:
        return replace(self, estates=[estate.copy() for estate in self.estates], log=None)
