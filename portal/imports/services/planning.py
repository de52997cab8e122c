"""Works out what importing a file would do to a club, without changing anything."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from games import AnyGame
from portal.clubs.models import Club
from portal.clubs.queries import Directory
from portal.imports.parsers import Choices, ParsedGame, Reading, Rules, read_results, read_roster
from portal.imports.parsers.text import quote
from portal.imports.services.name_matching import Person, match_names, misspellings
from portal.imports.services.repeats import ALREADY_THERE, Repeat, find_repeats

GAMES_SHOWN = 20
NAMES_SHOWN = 400
CHANGES_SHOWN = 100
ALL = "all"
KEEP, CORRECT, ADD = "keep", "correct", "add"
CHANGE_ACTIONS = {
    KEEP: "Keep the club's",
    CORRECT: "Correct the club's game",
    ADD: "It is another game",
}


@dataclass(frozen=True, slots=True)
class Change:
    """A game in the file that the club seems to have already, with another result or name.

    `held` describes the club's version, and `offered` the file's.
    """

    key: str
    """Its key in `Choices.changed`."""
    line: int
    held: str
    offered: str
    can_correct: bool
    action: str


@dataclass(frozen=True)
class Plan:
    """The games and guests that an import would add, correct or skip."""

    reading: Reading
    people: dict[str, Person]
    """Keyed by each name as the file spells it."""
    games: list[ParsedGame]
    """The games that the club does not have yet."""
    repeats: list[Repeat] = field(default_factory=list)
    """The games that the club has already, and that are left unchanged."""
    corrections: list[Repeat] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    @property
    def repeated(self) -> int:
        """How many games the club has already, exactly as they are in the file."""
        return sum(not repeat.differs for repeat in self.repeats)

    @property
    def changes_anything(self) -> bool:
        return bool(self.games or self.guests or self.corrections)

    @property
    def skipped(self) -> int:
        return len(self.reading.skipped)

    @cached_property
    def names(self) -> list[str]:
        """The names in the games that would be added or corrected, or in the roster."""
        games = [*self.games, *(each.played for each in self.corrections)]
        seated = (seat.player for game in games for seat in game.seats)
        return list(dict.fromkeys([*seated, *(entry.name for entry in self.reading.roster)]))

    @cached_property
    def guests(self) -> list[Person]:
        """The people who would be added as guests, or restored."""
        people = dict.fromkeys(self.people[name] for name in self.names)
        return [person for person in people if person.is_newcomer]


@dataclass(frozen=True, slots=True)
class NameFound:
    """A row of the preview's list of names."""

    name: str
    games: int
    member: str
    """The club's player that the name stands for, if there is one."""
    same_as: str
    """The name that the organiser said this one stands for."""
    perhaps: str
    """A name that this one may be a misspelling of."""


@dataclass(frozen=True, slots=True)
class Preview:
    """A plan, shortened for the preview page. `reading` has every note but only the first games."""

    reading: Reading
    names: list[NameFound] = field(default_factory=list)
    name_count: int = 0
    new_games: int = 0
    new_guests: int = 0
    repeated: int = 0
    corrected: int = 0
    changes: list[Change] = field(default_factory=list)
    change_count: int = 0

    @property
    def doubtful(self) -> int:
        """How many names may be misspelt."""
        return sum(bool(found.perhaps) for found in self.names)

    @property
    def can_import(self) -> bool:
        return self.reading.is_valid and bool(self.new_games or self.new_guests or self.corrected)


def read_file(content: bytes, game: AnyGame | None, choices: Choices) -> Reading:
    """Parse a file as results of the game, or as a roster if `game` is None."""
    return read_results(content, Rules.of(game), choices) if game else read_roster(content, choices)


def make_plan(reading: Reading, club: Club | None, game: str, choices: Choices) -> Plan:
    """Compare a parsed file with the club, and add any faults and skipped games to `reading`.

    `club` is None for a club that has not been created yet.
    """
    if not reading.is_valid:
        return Plan(reading, {}, [])
    people = match_names(Plan(reading, {}, reading.games).names, club, choices.same, reading)
    for played in reading.games:
        [(person, seats)] = Counter(people[seat.player] for seat in played.seats).most_common(1)
        if seats > 1:
            reading.fault(played.line, f"Two names in this game stand for {quote(person.name)}.")
    repeats = find_repeats(reading, people, club, game) if club else {}
    for entry in reading.roster:
        if not people[entry.name].is_newcomer:
            reading.skip(entry.line, f"The club has {quote(entry.name)} already.")
    plan = Plan(reading, people, [])
    for index, played in enumerate(reading.games):
        if repeat := repeats.get(index):
            _plan_repeat(plan, repeat, choices)
        else:
            plan.games.append(played)
    return plan if reading.close().is_valid else Plan(reading, people, [])


def _plan_repeat(plan: Plan, repeat: Repeat, choices: Choices) -> None:
    """Keep, correct or add a game that the club seems to have, as the organiser chose."""
    played, action, reason = repeat.played, KEEP, ALREADY_THERE
    if repeat.differs:
        # BoardGameGeek's XML may have all its plays on one line, so the play's id is the key.
        key = played.number if plan.reading.source == "bgg" else str(played.line)
        action = choices.changed.get(key) or choices.changed.get(ALL, KEEP)
        action = KEEP if action == CORRECT and not repeat.can_correct else action
        held, offered = (f"{each.date}: {each}" for each in (repeat.held, repeat.offered))
        plan.changes.append(Change(key, played.line, held, offered, repeat.can_correct, action))
        reason = f"The club seems to have this game, but another result or name ({held})."
    if action == ADD:
        plan.games.append(played)
    elif action == CORRECT:
        plan.corrections.append(repeat)
    else:
        plan.repeats.append(repeat)
        plan.reading.skip(played.line, reason)


def warn_of_namesakes(plan: Plan, club: Club | None) -> None:
    """Add a remark for each new name in a roster that is an account's, or like a member's."""
    if club and plan.reading.roster:
        directory = Directory(club)
        new = [entry for entry in plan.reading.roster if not plan.people[entry.name].player]
        for entry in new[:NAMES_SHOWN]:
            for warning in directory.warnings(entry.name):
                plan.reading.remark(entry.line, warning)


def likely_misspellings(plan: Plan, club: Club | None) -> dict[Person, str]:
    tables = [[plan.people[seat.player] for seat in game.seats] for game in plan.games]
    tables += [[plan.people[entry.name]] for entry in plan.reading.roster]
    members = club.memberships.values_list("player__name", flat=True) if club else []
    newcomers = {person.name for person in plan.guests}  # After an import, these are members.
    return misspellings(tables, [name for name in members if name not in newcomers])


def preview_of(plan: Plan, club: Club | None, choices: Choices) -> Preview:
    people, reading = plan.people, plan.reading
    perhaps = likely_misspellings(plan, club)
    warn_of_namesakes(plan, club)
    games = Counter(seat.player for game in plan.games for seat in game.seats)
    # List each corrected name too, so that the organiser can always change the correction.
    names = [
        NameFound(
            name,
            games[name],
            str(person.player) if person and person.player else "",
            choices.same.get(name, ""),
            perhaps.get(person, "") if person and name not in choices.same else "",
        )
        for name in dict.fromkeys([*plan.names, *choices.same])
        for person in [people.get(name)]
    ]
    names.sort(key=lambda n: (not (n.perhaps or n.same_as), bool(n.member), n.name.casefold()))
    shown = replace(reading, games=plan.games[:GAMES_SHOWN], roster=[])
    counts = len(names), len(plan.games), len(plan.guests), plan.repeated
    changes = len(plan.corrections), plan.changes[:CHANGES_SHOWN], len(plan.changes)
    return Preview(shown, names[:NAMES_SHOWN], *counts, *changes)
