"""How a format declares its settings, and the settings that several formats share."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from django import forms

from portal.competitions.algorithms.scoring import Scoring
from portal.competitions.durations import DAY, NO_TIME, YEAR, counted
from portal.competitions.formats import all_formats
from portal.competitions.forms.fields import (
    LengthField,
    NumbersField,
    checkbox_field,
    integer_field,
)

MOST_POINTS = 1000


class Range(NamedTuple):
    """The values that a setting may take. `subject` begins the sentence that refuses others."""

    subject: str
    low: Any
    high: Any


@dataclass(frozen=True, slots=True)
class Setting:
    """Something that an organiser chooses for a format.

    If `Competition` has no column of its name, it is kept in the JSON of `format_settings`, and
    the field's `initial` is its default. Read either sort with `Format.setting`.
    """

    field: forms.Field
    range: Range | None = None
    section: Literal["Format", "Timing", "Points"] = "Format"
    can_change_while_running: bool = False


def settings_of_all_formats() -> dict[str, Setting]:
    """The API takes every format's settings, whatever the kind of the competition."""
    return {name: s for each in all_formats().values() for name, s in each.settings.items()}


CYCLES = Setting(
    integer_field("Cycles", "Two cycles play the whole fixture list twice."),
    Range("The number of cycles", 1, 4),
)
ROUND_BREAK = Setting(
    LengthField(label="Break between rounds"),
    Range("The break between rounds", NO_TIME, YEAR),
    "Timing",
    can_change_while_running=True,
)
CHECK_IN = Setting(
    LengthField(
        label="Check-in", help_text="How long before the start it opens. With 0 there is none."
    ),
    Range("Check-in", NO_TIME, 7 * DAY),
    "Timing",
)
REPEATS = Setting(
    checkbox_field("Open the next season when this one ends"), can_change_while_running=True
)
QUORUM = Setting(
    integer_field(
        "Start by itself with",
        "This many entrants start a season, after the time between seasons. "
        "Leave it empty to start the first one yourself.",
        required=False,
    ),
    section="Timing",
    can_change_while_running=True,
)
POINTS = {
    "points": Setting(
        NumbersField(
            label="Points by place",
            help_text="Usually 10/6/3/1 for four, 10/5/1 for three, 1/0 for two.",
        ),
        section="Points",
    ),
    "short_points": Setting(
        NumbersField(
            label="At a table one player short", help_text="Usually 10/5/1 for three, 10/1 for two."
        ),
        section="Points",
    ),
}
BYE_POINTS = Setting(
    forms.FloatField(
        label="For a bye", required=False, help_text="Usually 5, or a win in a two-seat Swiss."
    ),
    section="Points",
)


def points_faults(scoring: Scoring, seats: int) -> Iterator[str]:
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
