"""What goes into reading a file, and what comes out."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from games import AnyGame, all_games


class Unreadable(Exception):
    """Reading cannot go on. The message says why, and what to do."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True, slots=True)
class Rules:
    """What a result of one game can look like."""

    title: str
    most_seats: int
    characters: Mapping[str, str]
    """Each character's name, by id."""
    other_titles: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: AnyGame) -> Self:
        return cls(
            game.title,
            max(game.seat_counts),
            {character.id: character.label for character in game.characters},
            tuple(other.title for other in all_games() if other is not game),
        )


@dataclass(frozen=True, slots=True)
class Choices:
    """An organiser's answers and corrections. What is left empty is found from the file."""

    date_order: str = ""
    date: str = ""
    """For games that have none, as 2026-03-14."""
    title: str = ""
    """What the file calls the game."""
    encoding: str = ""
    sheet: str = ""
    header_line: int = 0
    columns: Mapping[str, str] = field(default_factory=dict)
    """Roles, by a column's heading or its number from 1."""
    same: Mapping[str, str] = field(default_factory=dict)
    """Names in the file that stand for a member, or for another name in it."""


@dataclass(frozen=True, slots=True, order=True)
class Note:
    line: int
    """0 for the file as a whole."""
    text: str


@dataclass(frozen=True, slots=True)
class Question:
    choice: str
    """The field of `Choices` that answers it."""
    text: str
    answers: Mapping[str, str] = field(default_factory=dict)
    """The values to choose from, each with its meaning. Empty when the answer is typed."""


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    role: str
    examples: tuple[str, ...]


@dataclass(slots=True)
class WrittenSeat:
    """A seat as the file spells it."""

    line: int
    player: str
    score: str = ""
    place: str = ""
    character: str = ""
    position: str = ""
    won: bool = False


@dataclass(slots=True)
class WrittenGame:
    """A game as the file spells it."""

    line: int
    number: str
    date: str
    time: str = ""
    seats: list[WrittenSeat] = field(default_factory=list)
    rated: bool = True


@dataclass(frozen=True, slots=True)
class PlayedSeat:
    player: str
    place: int
    score: int | None
    character: str | None
    position: int | None
    """In the opening turn order, from 0."""


@dataclass(frozen=True, slots=True)
class PlayedGame:
    line: int
    number: str
    """What the source calls this game, if anything."""
    sequence: int
    """The number as a whole number to sort by, or 0."""
    date: dt.date
    time: dt.time | None
    seats: tuple[PlayedSeat, ...]
    rated: bool

    @property
    def played_at(self) -> dt.datetime:
        """Without a time it is noon, which falls on the same date in nearly every time zone."""
        return dt.datetime.combine(self.date, self.time or dt.time(12), dt.UTC)


@dataclass(frozen=True, slots=True)
class RosterEntry:
    line: int
    name: str


@dataclass(slots=True)
class Reading:
    """All that was found in a file. With a fault or a question, it has no games and no roster."""

    source: str = "table"
    """Games' numbers can be compared only within one source: table, bgstats or bgg."""
    layout: str = ""
    games: list[PlayedGame] = field(default_factory=list)
    """In order of play."""
    roster: list[RosterEntry] = field(default_factory=list)
    faults: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    skipped: list[Note] = field(default_factory=list)
    """Games and names that are left out."""
    remarks: list[Note] = field(default_factory=list)
    """What was assumed or passed over, and what looks odd."""
    encoding: str = ""
    sheets: tuple[str, ...] = ()
    header_line: int = 0
    columns: tuple[Column, ...] = ()

    @property
    def sound(self) -> bool:
        return not self.faults and not self.questions

    @property
    def unit(self) -> str:
        """What a note's line counts. A JSON file is often one long line."""
        return "Play" if self.source == "bgstats" else "Line"

    def fault(self, line: int, cause: str) -> None:
        self.faults.append(Note(line, cause))

    def skip(self, line: int, reason: str) -> None:
        self.skipped.append(Note(line, reason))

    def remark(self, line: int, text: str) -> None:
        self.remarks.append(Note(line, text))

    def close(self) -> Self:
        """Put the notes in the file's order, and keep nothing of an unsound file."""
        self.faults, self.remarks = [*dict.fromkeys(self.faults)], [*dict.fromkeys(self.remarks)]
        for notes in (self.faults, self.skipped, self.remarks):
            notes.sort(key=lambda note: note.line)
        if not self.sound:
            self.games, self.roster = [], []
        return self
