"""Entering a whole list at once, and placing a league's players by hand."""

import re
from collections.abc import Mapping

from django.utils import timezone

from portal.accounts.models import Player
from portal.competitions import entries
from portal.competitions.announcements import log, tell
from portal.competitions.models import Competition
from portal.competitions.running import organising, require_open
from portal.competitions.terms import counted, most_entrants
from portal.refusals import Refusal

LINE = re.compile(r"(?P<name>.*?)(?:\s*[,;\t]\s*(?:Division )?(?P<division>\d{1,3}[A-Z]?))?", re.I)


def enter_roster(competition: Competition, actor: Player | None, *, roster: str) -> None:
    """One name a line, best first, in a league perhaps with a comma and a division, as 2 or 2B.

    One bad line stops all.
    """
    with organising(competition, actor):
        if not competition.takes_entries:
            require_open(competition)
        lines = [(n, line.strip()) for n, line in enumerate(roster.splitlines(), 1) if line.strip()]
        if not 0 < len(lines) <= most_entrants(competition):
            raise Refusal(f"A roster has 1 to {most_entrants(competition)} names, one a line.")
        faults, listed = [], set[Player]()
        for number, line in lines:
            try:
                _enter_line(competition, actor, line, listed)
            except Refusal as refusal:
                faults.append(f"Line {number}: {refusal.detail}")
        if faults:
            raise Refusal(" ".join(faults), "invalid")
        entries.check_divisions(competition)
        log(competition, f"Entered a roster of {counted(len(lines), 'player')}.", actor)


def place_by_hand(
    season: Competition, actor: Player | None, *, divisions: Mapping[str, int | None]
) -> None:
    """Fix players' divisions, numbered from 1 at the top. None leaves one to the usual rules."""
    with organising(season, actor):
        require_open(season)
        if not season.is_league:
            raise Refusal("Only a league has divisions.")
        for name, division in divisions.items():
            entry = entries.existing_entry(season, entries.entrant_named(season, name))
            if entry.division != division:
                entry.division = division
                entry.save()
                text = (
                    "Chose the division of {player}."
                    if division
                    else "Left {player} to the seeding."
                )
                log(season, text, actor, player=entry.player)
        entries.check_divisions(season)


def _enter_line(
    competition: Competition, actor: Player | None, line: str, listed: set[Player]
) -> None:
    parts = LINE.fullmatch(line[:200])
    assert parts is not None
    name, division = parts["name"], parts["division"] and _division(competition, parts["division"])
    player = entries.member_or_new_guest(competition, actor, name)
    if player in listed:
        raise Refusal(f"{player} is listed twice.")
    listed.add(player)
    entry = entries.entry_for(competition, player)
    if not entry.is_active:
        entries.admit(competition, entry)
        if player != actor:
            tell(competition, [player], "An organiser has entered you.")
    entry.entered_at, entry.division = timezone.now(), division or entry.division
    entry.save()


def _division(league: Competition, label: str) -> int:
    """The place from the top of the division that is shown with this label."""
    if not league.is_league:
        raise Refusal("Only a league has divisions.")
    for number in range(1, most_entrants(league) // 2 + 1):
        if league.division_name(number) == f"Division {label.upper()}":
            return number
    first = ", ".join(league.division_name(number) for number in range(1, 5))
    raise Refusal(f"There is no Division {label}. They run {first}, and so on.")
