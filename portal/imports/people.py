"""Matches the names in a file to a club's members, and spots likely misspellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.imports.models import Alias
from portal.imports.reading import Reading
from portal.imports.reading.text import fold, quote, tidy, words

SHORTEST_MISSPELT = 4
MOST_ALIKE = 5


@dataclass(eq=False, slots=True)
class Person:
    name: str
    player: Player | None = None
    """None for someone who will be a new guest."""


def match_names(
    names: Sequence[str], club: Club | None, same: Mapping[str, str], reading: Reading
) -> dict[str, Person]:
    """The person behind each name. An account outside the club is never matched."""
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
    """Of two who answer to one name, it means the one that it meant before, or else the account."""
    members = Player.objects.filter(memberships__club=club).select_related("user").order_by("-pk")
    aliases = Alias.objects.filter(batch__club=club).select_related("player__user").order_by("pk")
    players = {fold(each.name): each for each in sorted(members, key=lambda m: bool(m.user_id))}
    players |= {alias.key: alias.player for alias in aliases}
    people = {player.pk: Person(player.name, player) for player in players.values()}
    return {key: people[player.pk] for key, player in players.items()}


def misspellings(tables: Sequence[Sequence[Person]], members: Sequence[str]) -> dict[Person, str]:
    """For newcomers, a member or a more frequent name that is one slip away, and never a rival."""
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
            found[person] = [other for other in enter(person.name) if _is_slip(person.name, other)]
    for table in tables:
        for person in table:
            if found.get(person):
                rivals = {rival.name for rival in table}
                found[person] = [name for name in found[person] if name not in rivals]
    return {person: names[0] for person, names in found.items() if names}


def _bare(name: str) -> str:
    return words(name).replace(" ", "")


def _near_keys(name: str) -> Iterator[str]:
    """Names one slip apart share a key, so that no name is compared with all the others."""
    bare = _bare(name)
    yield bare
    if len(bare) >= SHORTEST_MISSPELT:
        yield from (bare[:at] + bare[at + 1 :] for at, each in enumerate(bare) if each.isalpha())


def _is_slip(name: str, other: str) -> bool:
    """An accent, a space or one letter. "Sam 1" and "Sam 2" are told apart on purpose."""
    same_digits = re.findall(r"\d", name) == re.findall(r"\d", other)
    return same_digits and bool(_bare(name)) and OSA.distance(_bare(name), _bare(other)) <= 1
