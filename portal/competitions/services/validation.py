"""Checks a competition's settings: those that all formats share, then its format's own."""

from collections.abc import Iterator
from datetime import timedelta

from portal.competitions.durations import MINUTE, YEAR, in_words
from portal.competitions.formats.settings import Range, settings_of_all_formats
from portal.competitions.models import Competition
from portal.core.exceptions import Refusal
from portal.matches.time_controls import ClockKind

ROUND_LENGTH = Range("The time for a round or game", 5 * MINUTE, YEAR)


def check_table(competition: Competition) -> None:
    """Refuse seats and options that are not on offer. Call it first: defaults depend on them."""
    if why := competition.format.why_unsuitable():
        raise Refusal(why, "invalid")
    counts = competition.format.seat_counts()
    fewest, most = min(counts), max(counts)
    if not fewest <= competition.seats <= most:
        raise Refusal(f"The number of seats must be from {fewest} to {most}.", "invalid")
    competition.rules.check_setup(competition.seats, competition.options)


def check(competition: Competition) -> None:
    """Refuse settings that cannot work, with every reason."""
    faults = list(_out_of_range(competition)) or [
        *_pace_faults(competition),
        *competition.format.faults(),
    ]
    if faults:
        raise Refusal(" ".join(faults), "invalid")


def outline(competition: Competition, entrants: int) -> str:
    """What this many entrants would play, and for how long. The number may be any that is typed."""
    return competition.format.outline(min(max(entrants, 2), competition.format.most_entrants))


def _out_of_range(competition: Competition) -> Iterator[str]:
    format = competition.format
    columns = {n: s for n, s in settings_of_all_formats().items() if hasattr(Competition, n)}
    declared = {name: s.range for name, s in {**columns, **format.settings}.items() if s.range}
    ranges = {"round_length": ROUND_LENGTH, **declared, **format.ranges()}
    for name, (subject, *bounds) in ranges.items():
        value = format.setting(name)
        if value is not None and not bounds[0] <= value <= bounds[1]:
            low, high = (in_words(b) if isinstance(b, timedelta) else b for b in bounds)
            yield f"{subject} must be from {low} to {high}."


def _pace_faults(competition: Competition) -> Iterator[str]:
    if competition.over_the_table:
        if competition.clock:
            yield "Games played over the table have no clock here."
        if competition.allow_bots:
            yield "Bots cannot play over the table."
        if competition.unfinished == Competition.Unfinished.PLAYED_OUT:
            yield "A bot cannot finish a game that is played over the table."
    elif competition.clock_kind == ClockKind.LIVE and not competition.format.allows_live_clock:
        yield "Its games begin while players are away, so the clock must be turn-based."
    if competition.check_in and "check_in" not in competition.format.settings:
        yield "Only a tournament has a check-in."
    if competition.quorum and "quorum" not in competition.format.settings:
        yield "Only a competition with seasons starts by itself once enough have entered."
    start, end = competition.starts_at, competition.ends_at
    if competition.check_in and not start:
        yield "Check-in opens before the start, so set a start time."
    if end and not competition.format.has_set_end:
        yield "Only a ladder has a set end."
    if start and end and end <= start:
        yield "It must end after it starts."
