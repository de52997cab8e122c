"""What importing a file would do to a club. Working it out changes nothing."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from games import AnyGame
from portal.clubs.models import Club
from portal.imports.people import Person, match_names, misspellings
from portal.imports.reading import Choices, PlayedGame, Reading, Rules, read_results, read_roster
from portal.imports.reading.text import quote
from portal.imports.repeats import ALREADY_THERE, find_repeats

GAMES_SHOWN = 20
NAMES_SHOWN = 400


@dataclass(frozen=True)
class Plan:
    reading: Reading
    people: dict[str, Person]
    """By their names in the file."""
    games: list[PlayedGame]
    """Those that are new."""
    repeated: int = 0

    @property
    def skipped(self) -> int:
        return len(self.reading.skipped)

    @cached_property
    def names(self) -> list[str]:
        """The names that the import would use."""
        seated = (seat.player for game in self.games for seat in game.seats)
        return list(dict.fromkeys([*seated, *(entry.name for entry in self.reading.roster)]))

    @cached_property
    def guests(self) -> list[Person]:
        people = dict.fromkeys(self.people[name] for name in self.names)
        return [person for person in people if person.player is None]


@dataclass(frozen=True, slots=True)
class NameFound:
    name: str
    games: int
    member: str
    """Whom it stands for, if they are known to the club."""
    same_as: str
    """The other name that the organiser gave for it."""
    perhaps: str


@dataclass(frozen=True, slots=True)
class Preview:
    """A plan cut down for showing. Its reading keeps every note, but only the first new games."""

    reading: Reading
    names: list[NameFound] = field(default_factory=list)
    name_count: int = 0
    new_games: int = 0
    new_guests: int = 0
    repeated: int = 0

    @property
    def doubtful(self) -> int:
        return sum(bool(found.perhaps) for found in self.names)

    @property
    def can_import(self) -> bool:
        return self.reading.sound and bool(self.new_games or self.new_guests)


def read_file(content: bytes, game: AnyGame | None, choices: Choices) -> Reading:
    """Results of the game, or a roster if there is none."""
    return read_results(content, Rules.of(game), choices) if game else read_roster(content, choices)


def make_plan(reading: Reading, club: Club | None, game: str, choices: Choices) -> Plan:
    """Adds its own findings to `reading`. No club stands for one that is yet to be made."""
    if not reading.sound:
        return Plan(reading, {}, [])
    people = match_names(Plan(reading, {}, reading.games).names, club, choices.same, reading)
    for played in reading.games:
        [(person, seats)] = Counter(people[seat.player] for seat in played.seats).most_common(1)
        if seats > 1:
            reading.fault(played.line, f"Two names in this game stand for {quote(person.name)}.")
    repeats = find_repeats(reading, people, club, game) if club else {}
    for index, reason in repeats.items():
        reading.skip(reading.games[index].line, reason)
    for entry in reading.roster:
        if people[entry.name].player:
            reading.skip(entry.line, f"The club has {quote(entry.name)} already.")
    reading.close()
    games = [played for index, played in enumerate(reading.games) if index not in repeats]
    return Plan(reading, people, games, sum(why == ALREADY_THERE for why in repeats.values()))


def likely_misspellings(plan: Plan, club: Club | None) -> dict[Person, str]:
    tables = [[plan.people[seat.player] for seat in game.seats] for game in plan.games]
    tables += [[plan.people[entry.name]] for entry in plan.reading.roster]
    members = club.memberships.values_list("player__name", flat=True) if club else []
    newcomers = {person.name for person in plan.guests}  # They are members once it is imported.
    return misspellings(tables, [name for name in members if name not in newcomers])


def preview_of(plan: Plan, club: Club | None, choices: Choices) -> Preview:
    people, reading = plan.people, plan.reading
    perhaps = likely_misspellings(plan, club)
    games = Counter(seat.player for game in plan.games for seat in game.seats)
    # A correction stays in sight even if it is wrong, or leaves nothing new to import.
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
    return Preview(shown, names[:NAMES_SHOWN], *counts)
