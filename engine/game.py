"""A game's metadata, and the creation and loading of its states."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Any, Generic, TypeVar

import msgspec

from engine.chance import SEED_LIMIT, new_seed
from engine.editions import Edition, open_edition, read_edition
from engine.lessons import Lesson
from engine.state import JSON, State

V = TypeVar("V")
S = TypeVar("S", bound=State)


class SetupError(ValueError):
    """A game cannot be started or loaded as asked. The message says why."""


@dataclass(frozen=True, slots=True)
class Named:
    """An id with its display label, for a character, score category or trait."""

    id: str
    """Stored in records, so it never changes."""
    label: str
    """Shown to players."""
    group: str = ""
    """For a trait, the kind of thing it is, in the plural: "Ability cards"."""
    character: str | None = None
    """For a trait, the only character who can hold it."""


@dataclass(frozen=True, slots=True)
class Option:
    """A rule variant, off by default."""

    id: str
    """Its key in the `options` of `Game.new`."""
    label: str
    """The label of its checkbox."""
    help: str
    """One sentence on what it changes."""


@dataclass(frozen=True, slots=True)
class Rank:
    """A title earned by a solo score."""

    title: str
    """Shown to players."""
    minimum: int | None
    """The lowest score that earns it. None for the lowest rank."""


FIRST_SEAT_STARTS = Option(
    "first_seat_starts", "First seat starts", "Otherwise the starting player is drawn by lot."
)


class Game(ABC, Generic[V, S]):
    """A game's metadata and its factory of states.

    V is the type of its editions' values, and S of its states.
    """

    name: str
    """The name of its package, used in URLs, commands and the database."""
    title: str
    """The name shown to players."""
    summary: str
    """A sentence or two for the home page."""
    credit: str
    """Names the published game that this one adapts, and which parts are our own."""
    seat_counts: tuple[int, ...]
    """The allowed numbers of players, in rising order."""
    rules_version: int
    """Raise it whenever the same seed and moves could give a different game."""
    dump_format: int
    """The version of the format of `State.dump`, from 1."""
    options: tuple[Option, ...]
    """Every game includes and honours FIRST_SEAT_STARTS."""
    categories: tuple[Named, ...]
    """The parts of a score, which are the keys of `Result.breakdown`."""
    characters: tuple[Named, ...] = ()
    """The characters that a seat can play, if the game has any."""
    traits: tuple[Named, ...] = ()
    """What a seat can hold at the end, for statistics: ability cards, species, bonuses."""
    move_prefixes: tuple[str, ...] = ()
    """First words of move ids, such as "sell blue". Declare rare ones, so they can be barred."""
    notable_moves: tuple[Named, ...] = ()
    """The kinds of move for which a balance report lists what was chosen, such as each skill."""
    solo_ranks: tuple[Rank, ...] = ()
    """Lowest first."""
    solo_steps: tuple[Rank, ...] = ()
    """House titles for the scores below the first of `solo_ranks` that has a minimum."""
    first_game_options: tuple[str, ...] = ()
    """Options that are turned on for a player's first solo game."""
    challenge_options: tuple[str, ...] = ()
    """Options that the daily challenge turns on, so that one seed gives everyone one game."""
    edition_shape: type[V]
    """The msgspec struct that is the schema of an edition file."""
    edition_file: Traversable
    """The first edition's file."""
    later_edition_files: tuple[Traversable, ...] = ()
    """Oldest first. Once released, an edition's values never change."""
    lesson_file: Traversable | None = None
    """The script of its guided game, if it has one."""

    @cached_property
    def lesson(self) -> Lesson | None:
        """The guided game that `lesson_file` describes."""
        file = self.lesson_file
        return None if file is None else msgspec.toml.decode(file.read_bytes(), type=Lesson)

    @cached_property
    def editions(self) -> Mapping[str, Edition[V]]:
        """The editions that ship with the game, by name, oldest first."""
        files = (self.edition_file, *self.later_edition_files)
        shipped = [self.open_edition(file.read_text(encoding="utf-8")) for file in files]
        return MappingProxyType({edition.name: edition for edition in shipped})

    @cached_property
    def edition(self) -> Edition[V]:
        """The first edition. `new` uses it when none is named, so a seed always gives one game."""
        return next(iter(self.editions.values()))

    @property
    def newest_edition(self) -> Edition[V]:
        """The last of `editions`, which is a site's default."""
        return list(self.editions.values())[-1]

    def shipped_edition(self, id: object) -> Edition[V] | None:
        """Return the one of `editions` that has this id, or None."""
        return next((edition for edition in self.editions.values() if edition.id == id), None)

    def read_edition(self, text: str) -> Edition[V]:
        """Decode and check the text of an edition file, or raise EditionError."""
        return read_edition(text, self.edition_shape, self.edition_faults)

    def open_edition(self, text: str, id: str | None = None) -> Edition[V]:
        """Decode a stored edition without checking it again. Given its `id`, it keeps that."""
        return open_edition(text, self.edition_shape, id)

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
        """Validate a set-up, and return the ids of the options that are on. Raises SetupError."""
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
        """Rebuild a state from `State.dump()`. Raises SetupError.

        `edition` is needed only if the game was played on one that is not shipped.
        """
        if not isinstance(dump, dict) or dump.get("game") != self.name:
            raise SetupError(f"This is not a saved game of {self.title}.")
        if dump.get("format") not in range(1, self.dump_format + 1):
            raise SetupError("This game was saved by a newer version of Rosarium.")
        edition = edition or self.shipped_edition(dump.get("edition"))
        if edition is None or dump.get("edition") != edition.id:
            raise SetupError(f"This game needs the edition {dump.get('edition')}: pass edition=.")
        try:
            return self.restore(dump, edition)
        except (LookupError, TypeError, ValueError) as error:
            raise SetupError(f"This saved game is damaged ({error!r}).") from error

    def dealt_characters(self, seed: int, edition: Edition[V]) -> tuple[str, ...]:
        """Return an edition's characters, in the order in which `challenge_options` deal them."""
        return ()

    def solo_title(self, score: int) -> str:
        """Return the title that a solo score earns."""
        earned = [rank for rank in self.solo_ranks if rank.minimum is None or score >= rank.minimum]
        return earned[-1].title

    @abstractmethod
    def deal(self, seats: int, seed: int, options: frozenset[str], edition: Edition[V]) -> S:
        """Create the initial state. `new` calls it after validating the arguments."""

    @abstractmethod
    def restore(self, dump: JSON, edition: Edition[V]) -> S:
        """Rebuild a state from a dump of any format so far. `load` has validated its header."""

    @abstractmethod
    def edition_faults(self, values: V) -> Iterable[str]:
        """Return the validation errors that the schema cannot catch, each as "key: cause"."""

    @abstractmethod
    def catalogue(self, edition: Edition[V]) -> dict[str, Any]:
        """Return the faces of all cards and boards, with their origins, as JSON data."""
