"""The parsers' inputs (Rules and Choices), intermediate data (RawGame) and output (Reading)."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from games import AnyGame, all_games

ROW_PER_SEAT = "a row per seat"


class UnreadableFile(Exception):
    """Parsing cannot continue. The message tells the user why, and what to do."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True, slots=True)
class Rules:
    """What the parser needs to know about a board game to validate its results."""

    title: str
    most_seats: int
    characters: Mapping[str, str]
    """Each character's name, by id."""
    other_titles: tuple[str, ...] = ()
    """The titles of the site's other games."""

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
    """An organiser's answers and corrections. Anything left empty is detected from the file."""

    date_order: str = ""
    date: str = ""
    """The date for games that have none, such as 2026-03-14."""
    title: str = ""
    """What the file calls the game."""
    encoding: str = ""
    sheet: str = ""
    header_line: int = 0
    columns: Mapping[str, str] = field(default_factory=dict)
    """Maps a column's heading, or its number counted from 1, to its role."""
    same: Mapping[str, str] = field(default_factory=dict)
    """Maps a name in the file to the member, or other name in the file, that it stands for."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """Answers to the questions that only some files raise, by each question's key."""
    skip_faulty: bool = False
    """Leave out each game that has a fault, rather than refuse the file."""
    changed: Mapping[str, str] = field(default_factory=dict)
    """The action for each game that differs from the club's, keyed by its line or by "all"."""


@dataclass(frozen=True, slots=True, order=True)
class Note:
    """A message for the organiser about one line of the file."""

    line: int
    """0 for the file as a whole."""
    text: str


@dataclass(frozen=True, slots=True)
class Question:
    """Something ambiguous in the file, which the organiser must answer before it is imported."""

    choice: str
    """The field of `Choices` that answers it."""
    text: str
    answers: Mapping[str, str] = field(default_factory=dict)
    """The values to choose from, each with its meaning. Empty when the answer is typed."""
    key: str = ""
    """Where `choice` is a mapping, the key that the answer goes under."""


@dataclass(frozen=True, slots=True)
class Column:
    """A column as the preview shows it."""

    heading: str
    role: str
    examples: tuple[str, ...]


@dataclass(slots=True)
class RawSeat:
    """A seat with its values still as the text in the file."""

    line: int
    player: str
    score: str = ""
    place: str = ""
    character: str = ""
    position: str = ""
    won: float = 0
    """1 for a winner, a fraction for a draw or shared win, and 0 for a loser or if unknown."""
    team: str = ""


@dataclass(slots=True)
class RawGame:
    """A game with its values still as the text in the file."""

    line: int
    number: str
    date: str
    time: str = ""
    seats: list[RawSeat] = field(default_factory=list)
    rated: bool = True
    unusable: str = ""
    """The reason to skip the game, if one is already known."""
    faults: tuple[Note, ...] = ()
    """The faults that were found while its rows were grouped."""

    def fault(self, line: int, cause: str) -> None:
        self.faults += (Note(line, cause),)


@dataclass(frozen=True, slots=True)
class ParsedSeat:
    player: str
    place: int
    score: int | None
    character: str | None
    position: int | None
    """The seat's position in the opening turn order, counted from 0."""


@dataclass(frozen=True, slots=True)
class ParsedGame:
    """A validated game, ready to be stored."""

    line: int
    number: str
    """The game's number or id in the file, or ""."""
    sequence: int
    """`number` as an integer to sort by, or 0 if the file's numbers have no order."""
    date: dt.date
    time: dt.time | None
    seats: tuple[ParsedSeat, ...]
    rated: bool

    @property
    def played_at(self) -> dt.datetime:
        """The date and time as UTC. The default is noon, the same date in nearly every zone."""
        return dt.datetime.combine(self.date, self.time or dt.time(12), dt.UTC)


@dataclass(frozen=True, slots=True)
class RosterEntry:
    line: int
    name: str


@dataclass(slots=True)
class Reading:
    """The result of parsing a file. If it has faults or questions, it has no games or roster."""

    source: str = "table"
    """"table", "bgstats" or "bgg". Games' numbers are comparable only within one source."""
    layout: str = ""
    games: list[ParsedGame] = field(default_factory=list)
    """In order of play."""
    roster: list[RosterEntry] = field(default_factory=list)
    faults: list[Note] = field(default_factory=list)
    """Errors that stop the file from being imported."""
    questions: list[Question] = field(default_factory=list)
    skipped: list[Note] = field(default_factory=list)
    """Games and names that are left out."""
    remarks: list[Note] = field(default_factory=list)
    """Warnings that do not stop the import: what was assumed or ignored, or looks odd."""
    encoding: str = ""
    accented: tuple[str, ...] = ()
    """The first few names with non-ASCII letters, by which a user can check the encoding."""
    sheets: tuple[str, ...] = ()
    header_line: int = 0
    columns: tuple[Column, ...] = ()

    @property
    def is_valid(self) -> bool:
        return not self.faults and not self.questions

    @property
    def unit(self) -> str:
        """What `Note.line` counts. In JSON, which is often one long line, it counts plays."""
        return "Play" if self.source == "bgstats" else "Line"

    def fault(self, line: int, cause: str) -> None:
        self.faults.append(Note(line, cause))

    def skip(self, line: int, reason: str) -> None:
        self.skipped.append(Note(line, reason))

    def remark(self, line: int, text: str) -> None:
        self.remarks.append(Note(line, text))

    def ask(self, key: str, text: str, answers: Mapping[str, str]) -> None:
        """Add a question whose answer goes in `Choices.answers` under `key`."""
        self.questions.append(Question("answers", text, answers, key))

    def close(self) -> Self:
        """Sort the notes and drop duplicates. If the file is not valid, drop its games too."""
        self.faults, self.remarks = [*dict.fromkeys(self.faults)], [*dict.fromkeys(self.remarks)]
        self.questions = [*{(each.choice, each.key): each for each in self.questions}.values()]
        for notes in (self.faults, self.skipped, self.remarks):
            notes.sort(key=lambda note: note.line)
        if not self.is_valid:
            self.games, self.roster = [], []
        return self
