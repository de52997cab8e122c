"""Entering a whole list at once, and placing a league's players by hand."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.names import caseless, clean_name
from portal.clubs.queries import Directory
from portal.clubs.services.guests import add_guests, guest_name
from portal.clubs.services.membership import require_organiser
from portal.competitions import log_lines, notices
from portal.competitions.models import Competition, Entry
from portal.competitions.services import entries
from portal.competitions.services.lifecycle import locked_for_organiser, require_open
from portal.competitions.services.steps import admissions
from portal.competitions.services.steps.announcements import log, notify
from portal.core.exceptions import Conflict, Refusal
from portal.matches.services.seating import player_named

LINE = re.compile(r"(?P<name>.*?)(?:\s*[,;\t]\s*(?:Division )?(?P<division>\d{1,3}[A-Z]?))?", re.I)
LONGEST_LINE = 200
MOST_FAULTS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Line:
    """A line of a roster. One without a `player` names a new guest."""

    name: str
    player: Player | None
    division: int | None


def enter_roster(competition: Competition, actor: Player | None, *, roster: str) -> list[str]:
    """Enter one name a line, best first. In a league a line may end in a division, as "ann, 2B".

    If any line is bad, nobody is entered. Returns warnings about new guests whose names are like
    those of people already known.
    """
    require_organiser(competition.club, actor)
    _require_entries_open(competition)
    lines = _read(competition, roster)  # Before the lock, since a refusal looks up many names.
    guests = [line.name for line in lines if line.player is None]
    with locked_for_organiser(competition, actor):
        _require_entries_open(competition)
        new = iter(add_guests(competition.club, actor, guests))
        _enter(competition, actor, {line.player or next(new): line.division for line in lines})
        log(competition, log_lines.ENTERED_ROSTER(count=len(lines)), actor)
    directory = Directory(competition.club)
    return [warning for name in guests for warning in directory.warnings(name)]


def place_by_hand(
    season: Competition, actor: Player | None, *, divisions: Mapping[str, int | None]
) -> None:
    """Fix players' divisions, numbered from 1 at the top. None returns one to automatic placing."""
    with locked_for_organiser(season, actor):
        require_open(season)
        if not season.format.has_divisions:
            raise Refusal("Only a league has divisions.")
        directory, moved = Directory(season.club), []
        listed = season.entries.exclude(status=Entry.Status.WITHDRAWN).in_order()
        by_handle = {entry.player.handle: entry for entry in listed}
        for name, division in divisions.items():
            player = by_handle[name].player if name in by_handle else _member(directory, name)
            if (entry := by_handle.get(player.handle)) is None:
                raise Conflict(f"{player} is not entered.", "not_entered")
            if entry.division != division:
                entry.division = division
                moved.append(entry)
                line = log_lines.PLACED if division else log_lines.UNPLACED
                log(season, line(player=player), actor)
        admissions.store(moved, ["division"])
        entries.check_divisions(season)


def _require_entries_open(competition: Competition) -> None:
    if not competition.takes_entries:
        require_open(competition)


def _read(competition: Competition, roster: str) -> list[Line]:
    texts = roster.removeprefix("\N{BYTE ORDER MARK}").splitlines()
    numbered = [(number, text.strip()) for number, text in enumerate(texts, 1) if text.strip()]
    if not 0 < len(numbered) <= competition.format.most_entrants:
        raise Refusal(f"A roster has 1 to {competition.format.most_entrants} names, one a line.")
    directory, labels = Directory(competition.club), _division_labels(competition)
    lines: dict[Player | str, Line] = {}
    faults = []
    for number, text in numbered:
        try:
            line = _read_line(competition, text, directory, labels)
            if lines.setdefault(line.player or caseless(line.name), line) is not line:
                raise Refusal(f"{line.player or line.name} is listed twice.")
        except Refusal as refusal:
            faults.append(f"Line {number}: {refusal.detail}")
    if len(faults) > MOST_FAULTS_SHOWN:
        faults[MOST_FAULTS_SHOWN:] = [f"There are {len(faults)} bad lines in all."]
    if faults:
        raise Refusal(" ".join(faults), "invalid")
    return list(lines.values())


def _read_line(
    competition: Competition, text: str, directory: Directory, labels: Mapping[str, int]
) -> Line:
    parts = LINE.fullmatch(text[:LONGEST_LINE])
    assert parts is not None
    name, label = clean_name(parts["name"]), parts["division"]
    division = _division(labels, label) if label else None
    if competition.over_the_table and not directory.find(name):
        return Line(guest_name(name), None, division)
    bot = player_named(competition.rules, name) if name.startswith("bot:") else None
    player = bot or _member(directory, name)
    entries.check_eligible(competition, player)
    return Line(name, player, division)


def _member(directory: Directory, name: str) -> Player:
    if player := directory.find(name):
        return player
    fault = f"{directory.club} has no member called {name!r}."
    if Player.objects.account_named(name):
        fault += " There is an account of that name: invite it to the club first."
    elif alike := directory.look_alikes(name):
        fault += f" Did you mean {alike[0]}?"
    raise Refusal(fault, "unknown_player")


def _division_labels(competition: Competition) -> dict[str, int]:
    """Maps each division's name to its place from the top."""
    count = competition.format.most_entrants // 2 if competition.format.has_divisions else 0
    return {competition.division_name(number): number for number in range(1, count + 1)}


def _division(labels: Mapping[str, int], label: str) -> int:
    if not labels:
        raise Refusal("Only a league has divisions.")
    if number := labels.get(f"Division {label.upper()}"):
        return number
    first = ", ".join(list(labels)[:4])
    raise Refusal(f"There is no Division {label}. They run {first}, and so on.")


def _enter(
    competition: Competition, actor: Player | None, divisions: Mapping[Player, int | None]
) -> None:
    known = {entry.player: entry for entry in competition.entries.in_order()}
    listed = [
        known.get(player)
        or Entry(competition=competition, player=player, status=Entry.Status.WITHDRAWN)
        for player in divisions
    ]
    joining = [entry for entry in listed if not entry.is_active]
    admissions.admit(competition, joining)
    for entry in listed:
        entry.entered_at = timezone.now()  # The entry list is in this order.
        entry.division = divisions[entry.player] or entry.division
    admissions.store(listed, ["entered_at", "division"])
    entries.check_divisions(competition)
    told = [entry.player for entry in joining if entry.player != actor]
    notify(competition, told, notices.ENTERED, actor=actor)
