"""Matches the names in a file to a club's members, and spots likely misspellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from portal.accounts.models import Player
from portal.accounts.names import name_key
from portal.clubs.models import Club
from portal.imports.models import Alias
from portal.imports.parsers import Reading
from portal.imports.parsers.text import fold, quote, tidy, words

SHORTEST_MISSPELT = 4
MOST_ALIKE = 5


@dataclass(eq=False, slots=True)
class Person:
    """Whom one or more names in a file stand for."""

    name: str
    player: Player | None = None
    """None for someone who will be a new guest."""
    removed: bool = False
    """A guest whom the club removed. Importing new games or a roster with them restores them."""

    @property
    def is_newcomer(self) -> bool:
        return self.player is None or self.removed


def match_names(
    names: Sequence[str], club: Club | None, same: Mapping[str, str], reading: Reading
) -> dict[str, Person]:
    """Map each name to a Person, using the organiser's corrections in `same`.

    A name is never matched to an account outside the club.
    """
    known = _known_people(club) if club else {}
    people = {fold(name): Person(name) for name in names} | known
    meant = {fold(tidy(name)): fold(tidy(other)) for name, other in same.items()}
    for name, other in same.items():
        target = fold(tidy(other))
        if target not in people:
            reading.fault(0, f"{quote(other)} is neither a member nor a name in the file.")
        elif meant.get(target, target) != target:
            reading.fault(0, f"{quote(name)} stands for {quote(other)}, who stands for another.")
    return {name: people.get(meant.get(fold(name), "")) or people[fold(name)] for name in names}


def _known_people(club: Club) -> dict[str, Person]:
    """The club's players, by folded name.

    If several have one name, an earlier import's alias wins, then an account, then a current guest,
    then a removed one.
    """
    members = Player.objects.filter(memberships__club=club).select_related("user").order_by("-pk")
    aliases = Alias.objects.filter(batch__club=club).select_related("player__user").order_by("pk")
    gone = Player.objects.filter(removals__club=club, kind=Player.Kind.GUEST)
    removed = {each.pk: each for each in gone.order_by("removals__pk")}
    ranked = [*removed.values(), *sorted(members, key=lambda member: bool(member.user_id))]
    players = {fold(each.name): each for each in ranked}
    players |= {alias.key: alias.player for alias in aliases}
    people = {
        player.pk: Person(player.name, player, player.pk in removed) for player in players.values()
    }
    return {key: people[player.pk] for key, player in players.items()}


def misspellings(tables: Sequence[Sequence[Person]], members: Sequence[str]) -> dict[Person, str]:
    """Suggest, for each new name, the name that it may be a misspelling of.

    That is a member's name or a more frequent new one, and never someone from the same game.
    """
    games = Counter(person for table in tables for person in table)
    alike: dict[str, list[str]] = defaultdict(list)
    found: dict[Person, list[str]] = {}

    def enter(name: str) -> list[str]:
        candidates = []
        for key in _near_keys(name):
            candidates += alike[key]
            if len(alike[key]) < MOST_ALIKE:
                alike[key].append(name)
        return candidates

    for name in members:
        enter(name)
    for person, _ in games.most_common():
        if person.player is None:
            found[person] = [
                other for other in enter(person.name) if is_misspelling(person.name, other)
            ]
    for table in tables:
        for person in table:
            if found.get(person):
                rivals = {rival.name for rival in table}
                found[person] = [name for name in found[person] if name not in rivals]
    return {person: names[0] for person, names in found.items() if names}


def _bare(name: str) -> str:
    return words(name).replace(" ", "")


def _near_keys(name: str) -> Iterator[str]:
    """Index keys that names one typo apart have in common, to avoid comparing every pair."""
    bare = _bare(name)
    yield bare
    yield name_key(name)
    if len(bare) >= SHORTEST_MISSPELT:
        yield from (bare[:at] + bare[at + 1 :] for at, each in enumerate(bare) if each.isalpha())


def is_misspelling(name: str, other: str) -> bool:
    """Whether names differ only by accents, spaces, look-alikes or one letter, never a digit."""
    same_digits = re.findall(r"\d", name) == re.findall(r"\d", other)
    near = bool(_bare(name)) and OSA.distance(_bare(name), _bare(other)) <= 1
    return same_digits and (near or name_key(name) == name_key(other))
