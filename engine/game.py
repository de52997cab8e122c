"""What a game declares about itself, and how its states are made."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, Generic, TypeVar

from engine.chance import SEED_LIMIT, new_seed
from engine.editions import Edition, read_edition
from engine.state import JSON, State

V = TypeVar("V")
S = TypeVar("S", bound=State)


class SetupError(ValueError):
    """A game cannot be started or loaded as asked. The message says why."""


@dataclass(frozen=True, slots=True)
class Named:
    """A character, score category or trait."""

    id: str
    label: str
    group: str = ""
    """For a trait, the kind of thing it is, in the plural: "Ability cards"."""
    character: str | None = None
    """For a trait, the only character who can hold it."""


@dataclass(frozen=True, slots=True)
class Option:
    """A way to play, which is off unless asked for."""

    id: str
    label: str
    help: str


@dataclass(frozen=True, slots=True)
class Rank:
    """A solo title, earned from `minimum` points. The lowest has no minimum."""

    title: str
    minimum: int | None


FIRST_SEAT_STARTS = Option(
    "first_seat_starts", "First seat starts", "Otherwise the starting player is drawn by lot."
)


class Game(ABC, Generic[V, S]):
    """A game with edition values V and states S."""

    name: str
    title: str
    summary: str
    credit: str
    """Whose game this adapts, and what in it is ours."""
    seat_counts: tuple[int, ...]
    rules_version: int
    """Raise it whenever the same seed and moves could give a different game."""
    dump_format: int
    options: tuple[Option, ...]
    """Every game includes and honours FIRST_SEAT_STARTS."""
    categories: tuple[Named, ...]
    characters: tuple[Named, ...] = ()
    traits: tuple[Named, ...] = ()
    solo_ranks: tuple[Rank, ...] = ()
    """Lowest first."""
    challenge_options: tuple[str, ...] = ()
    """The options under which all who share a seed face the same solo game."""
    edition_shape: type[V]
    edition_file: Traversable

    @cached_property
    def edition(self) -> Edition[V]:
        """The edition used when none is named."""
        return self.read_edition(self.edition_file.read_text(encoding="utf-8"))

    def read_edition(self, text: str) -> Edition[V]:
        """Decode and check the text of an edition file, or raise EditionError."""
        return read_edition(text, self.edition_shape, self.edition_faults)

    def new(
        self,
        seats: int,
        seed: int | None = None,
        *,
        options: Mapping[str, bool] | None = None,
        edition: Edition[V] | None = None,
    ) -> S:
        """Deal a game. Without a seed, a secret one is drawn."""
        chosen = self.check_setup(seats, options or {})
        if seed is None:
            seed = new_seed()
        if type(seed) is not int or not 0 <= seed < SEED_LIMIT:
            raise SetupError("A seed is a whole number from 0 to 2**128 - 1.")
        return self.deal(seats, seed, chosen, edition or self.edition)

    def check_setup(self, seats: int, options: Mapping[str, bool]) -> frozenset[str]:
        """The options that are on, or SetupError if the game cannot be played so."""
        if type(seats) is not int or seats not in self.seat_counts:
            low, high = min(self.seat_counts), max(self.seat_counts)
            raise SetupError(f"{self.title} is for {low} to {high} players, not {seats!r}.")
        known = [option.id for option in self.options]
        for key, value in options.items():
            if key not in known:
                raise SetupError(f"{self.title} has no option {key!r}. It has: {', '.join(known)}.")
            if not isinstance(value, bool):
                raise SetupError(f"The option {key} is either true or false.")
        return frozenset(key for key, value in options.items() if value)

    def load(self, dump: JSON, *, edition: Edition[V] | None = None) -> S:
        """The state that gave this dump, which was played on `edition`."""
        edition = edition or self.edition
        if not isinstance(dump, dict) or dump.get("game") != self.name:
            raise SetupError(f"This is not a saved game of {self.title}.")
        if dump.get("format") not in range(1, self.dump_format + 1):
            raise SetupError("This game was saved by a newer version of Rosarium.")
        if dump.get("edition") != edition.id:
            raise SetupError(f"This game needs the edition {dump.get('edition')}: pass edition=.")
        try:
            return self.restore(dump, edition)
        except (LookupError, TypeError, ValueError) as error:
            raise SetupError(f"This saved game is damaged ({error!r}).") from error

    def solo_title(self, score: int) -> str:
        """The rank that a solo score earns."""
        earned = [rank for rank in self.solo_ranks if rank.minimum is None or score >= rank.minimum]
        return earned[-1].title

    @abstractmethod
    def deal(self, seats: int, seed: int, options: frozenset[str], edition: Edition[V]) -> S:
        """`new`, once its arguments are checked."""

    @abstractmethod
    def restore(self, dump: JSON, edition: Edition[V]) -> S:
        """`load`, once the dump's heading is checked. It reads every format up to the present."""

    @abstractmethod
    def edition_faults(self, values: V) -> Iterable[str]:
        """What makes these values unplayable, each as "key: cause"."""

    @abstractmethod
    def catalogue(self, edition: Edition[V]) -> dict[str, Any]:
        """The faces of all cards and boards, with their origins, as JSON data for a table."""
