"""A competition's settings: their usual values, which of them cannot work, and what they imply."""

import math
from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.template.defaultfilters import pluralize

from portal.competitions.arithmetic import divisions
from portal.competitions.arithmetic.round_robin import fewest_rounds
from portal.competitions.arithmetic.standings import DEFAULT_POINTS, Scoring
from portal.competitions.models import Competition
from portal.competitions.tournaments import planned_rounds
from portal.matches.time_controls import ClockKind
from portal.refusals import Refusal

Kind = Competition.Kind
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
NO_TIME, YEAR = timedelta(0), 365 * DAY

MOST_ENTRANTS = 512
MOST_IN_ROUND_ROBIN = 72
QUICKLY_SEATED = 24
"""A larger round robin takes seconds to seat, so its length is only estimated beforehand."""
LARGEST_DIVISION = 24
WIDEST_TIER = 26
MOST_POINTS = 1000

RANGES: dict[str, tuple[str, Any, Any]] = {
    "round_length": ("The time for a round or game", 5 * MINUTE, YEAR),
    "round_break": ("The break between rounds", NO_TIME, YEAR),
    "check_in": ("Check-in", NO_TIME, 7 * DAY),
    "round_count": ("The number of rounds", 1, 30),
    "advance": ("The number who go on from a table", 1, 2),
    "cycles": ("The number of cycles", 1, 4),
    "waves": ("The number of waves", 1, 30),
    "season_break": ("The break between seasons", MINUTE, YEAR),
    "reach": ("The reach", 1, MOST_ENTRANTS),
    "open_challenges": ("The limit on open challenges", 1, 20),
    "answer_within": ("The time to accept a challenge", MINUTE, YEAR),
    "rematch_after": ("The wait before a rematch", NO_TIME, YEAR),
    "idle_after": ("The idleness allowed", NO_TIME, YEAR),
    "drop_rungs": ("The drop", 0, MOST_ENTRANTS),
}


def usual_settings(competition: Competition) -> dict[str, Any]:
    """For the settings whose usual value depends on the kind, the seats or the pace."""
    seats, kind = competition.seats, competition.kind
    points = list(DEFAULT_POINTS.get(seats, range(seats, 0, -1)))
    if competition.over_the_table:
        length = 7 * DAY if competition.is_tournament else 28 * DAY
        unfinished = Competition.Unfinished.VOID
    else:
        is_live = competition.clock_kind == ClockKind.LIVE
        length, unfinished = 4 * HOUR if is_live else 42 * DAY, Competition.Unfinished.PLAYED_OUT
    scale = competition.points or points
    short = list(DEFAULT_POINTS.get(seats - 1, ())) if seats > 3 and scale == points else []
    two_seat_bye = 0 if kind == Kind.ROUND_ROBIN else scale[0]
    return {
        "points": points,
        "short_points": short,
        "bye_points": scale[0] / 2 if seats > 2 else two_seat_bye,
        "round_length": length,
        "unfinished": unfinished,
        "tier_widths": [1],
    }


def most_entrants(competition: Competition) -> int:
    return MOST_IN_ROUND_ROBIN if competition.kind == Kind.ROUND_ROBIN else MOST_ENTRANTS


def check_table(competition: Competition) -> None:
    """Refuse seats and options that the game lacks. The usual settings depend on them."""
    most = max(competition.rules.seat_counts)
    if not 2 <= competition.seats <= most:
        raise Refusal(f"The number of seats must be from 2 to {most}.", "invalid")
    competition.rules.check_setup(competition.seats, competition.options)


def check(competition: Competition) -> None:
    """Refuse settings that cannot work, with every reason."""
    faults = list(_out_of_range(competition)) or [
        *_pace_faults(competition),
        *_points_faults(competition.scoring, competition.seats),
        *_shape_faults(competition),
    ]
    if faults:
        raise Refusal(" ".join(faults), "invalid")


def in_words(length: timedelta) -> str:
    """In the largest unit that fits exactly."""
    size, unit = next(
        (each for each in ((DAY, "day"), (HOUR, "hour")) if not length % each[0]),
        (MINUTE, "minute"),
    )
    return counted(math.ceil(length / size), unit)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{pluralize(count)}"


def outline(competition: Competition, entrants: int) -> str:
    """What a field of this size would play, and for how long at most."""
    if competition.is_ladder:
        return f"Each game may take up to {in_words(competition.round_length)}."
    entrants, seats = min(max(entrants, 2), most_entrants(competition)), competition.seats
    if competition.is_league:
        sizes = divisions.division_sizes(entrants, competition.division_size, seats)
        table = min(seats, sizes[0])
        games = (sizes[0] - 1 if table == 2 else table) * competition.cycles
        rounds = len(divisions.fixtures(sizes[0], seats, competition.cycles, competition.waves))
        size = f"{sizes[-1]} or {sizes[0]}" if sizes[0] != sizes[-1] else sizes[0]
        shape = (
            f"make {counted(len(sizes), 'division')} of {size}, with up to "
            f"{counted(games, 'game')} each, "
            + ("all starting together" if rounds == 1 else f"in {rounds} waves")
        )
    elif competition.kind == Kind.ROUND_ROBIN and seats > 2 and entrants > QUICKLY_SEATED:
        rounds = fewest_rounds(entrants, seats) * competition.cycles
        return f"{entrants} entrants play {rounds} rounds or more. A Swiss suits so many better."
    else:
        rounds = planned_rounds(competition, entrants)
        has_final = competition.kind == Kind.SWISS and competition.final_table
        shape = f"play {counted(rounds, 'round')}{' and a final' if has_final else ''}"
        rounds += has_final
    length = rounds * competition.round_length + (rounds - 1) * competition.round_break
    unit = DAY if length > 3 * DAY else HOUR if length > 3 * HOUR else MINUTE
    longest = in_words(math.ceil(length / unit) * unit)
    return f"{entrants} entrants {shape}. That takes at most {longest}."


def _out_of_range(competition: Competition) -> Iterator[str]:
    ranges = RANGES | {
        "capacity": ("The cap", 2, most_entrants(competition)),
        "division_size": ("The size of a division", competition.seats, LARGEST_DIVISION),
    }
    if not (competition.is_open and competition.kind == Kind.SWISS):
        del ranges["round_count"]  # It is worked out at the start.
    for name, (label, *bounds) in ranges.items():
        value = getattr(competition, name)
        if value is not None and not bounds[0] <= value <= bounds[1]:
            low, high = (in_words(b) if isinstance(b, timedelta) else b for b in bounds)
            yield f"{label} must be from {low} to {high}."
    widths = competition.tier_widths
    if not all(1 <= width <= WIDEST_TIER for width in widths):
        yield f"A tier holds 1 to {WIDEST_TIER} divisions."


def _pace_faults(competition: Competition) -> Iterator[str]:
    if competition.over_the_table:
        if competition.clock:
            yield "Games played over the table have no clock here."
        if competition.allow_bots:
            yield "Bots cannot play over the table."
        if competition.unfinished == Competition.Unfinished.PLAYED_OUT:
            yield "A bot cannot finish a game that is played over the table."
    elif competition.clock_kind == ClockKind.LIVE and not competition.is_tournament:
        yield "Its games begin while players are away, so the clock must be turn-based."
    if competition.check_in and not competition.is_tournament:
        yield "Only a tournament has a check-in."
    start, end = competition.starts_at, competition.ends_at
    if competition.check_in and not start:
        yield "Check-in opens before the start, so set a start time."
    if end and not competition.is_ladder:
        yield "Only a ladder has a set end."
    if start and end and end <= start:
        yield "It must end after it starts."


def _points_faults(scoring: Scoring, seats: int) -> Iterator[str]:
    if len(scoring.full) != seats:
        yield f"Tables of {seats} need {seats} points values, one for each place."
    if scoring.short and len(scoring.short) != seats - 1:
        yield f"A short table needs {counted(seats - 1, 'points value')}."
    if not all(0 <= value <= MOST_POINTS for value in (*scoring.full, *scoring.short, scoring.bye)):
        yield f"Points are from 0 to {MOST_POINTS}."
    elif any(a < b for scale in (scoring.full, scoring.short) for a, b in pairwise(scale)):
        yield "A worse place cannot earn more points than a better one."
    elif scoring.full[0] == scoring.full[-1]:
        yield "First place must earn more points than last."
    elif scoring.bye > scoring.full[0]:
        yield "A bye cannot earn more points than a win."


def _shape_faults(competition: Competition) -> Iterator[str]:
    if competition.is_knockout and competition.advance >= competition.seats:
        yield "If both players of a table go on, nobody is knocked out."
    if competition.is_league:
        widths = [*competition.tier_widths, *competition.tier_widths[-1:] * 2]
        for level in range(len(widths) - 1):
            up, down = divisions.movers(competition.promoted, widths, level)
            if up + down > competition.division_size:
                yield (
                    f"In tier {level + 1}, {up} would go up and {down} down, "
                    f"but a division has only {competition.division_size} players."
                )
                return
