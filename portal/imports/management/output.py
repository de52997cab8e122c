"""What the import commands print: progress, faults, questions, previews and reports."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from portal.clubs.models import Club
from portal.imports.models import Import
from portal.imports.parsers import Note, Reading
from portal.imports.parsers.datatypes import Question
from portal.imports.parsers.rosters import ROSTER_LAYOUT
from portal.imports.services.leases import Progress
from portal.imports.services.planning import (
    GAMES_SHOWN,
    KEEP,
    Plan,
    likely_misspellings,
    warn_of_namesakes,
)
from portal.imports.services.repeats import ALREADY_THERE


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a callback that draws a progress bar, if the output is a terminal."""
    with tqdm(unit=" games", disable=None, leave=False) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show


def _format_notes(reading: Reading, notes: Iterable[Note], prefix: str = "") -> list[str]:
    return [f"{f'{reading.unit} {n.line}: ' if n.line else ''}{prefix}{n.text}" for n in notes]


def stop_unless_valid(reading: Reading) -> None:
    """Raise CommandError with the file's faults and questions, if it has any."""
    if reading.is_valid:
        return
    lines = _format_notes(reading, reading.faults)
    lines += map(_question_line, reading.questions)
    if reading.columns and any(fault.line == reading.header_line for fault in reading.faults):
        found = ", ".join(f"{c.heading or n}={c.role}" for n, c in enumerate(reading.columns, 1))
        lines.append(f"The columns were taken as {found}. Correct one with --column HEADING=ROLE.")
    results = reading.layout != ROSTER_LAYOUT
    if any(fault.line > reading.header_line for fault in reading.faults) and results:
        lines.append("Mend the file, or leave out the games that have faults with --skip-faulty.")
    raise CommandError("\n".join(["Nothing was imported.", *lines]))


def _question_line(question: Question) -> str:
    """A question of the parser's, with the options that answer it on the command line."""
    flag = {"columns": "--column", "answers": "--answer"}.get(question.choice)
    flag = flag or f"--{question.choice.replace('_', '-')}"
    ways = []
    for value, meaning in question.answers.items():
        if question.key:
            ways.append(f"{flag} {shlex.quote(f'{question.key}={value}')} for “{meaning}”")
        else:
            ways.append(
                f"{flag} {value!r}" if value == meaning else f"{flag} {value} for {meaning}"
            )
    return f"{question.text} Answer with {' or '.join(ways) or f'{flag} YYYY-MM-DD'}."


def note_lines(plan: Plan, club: Club | None) -> list[str]:
    """The remarks, the skipped games, and advice on names, encodings and changed games."""
    reading = plan.reading
    warn_of_namesakes(plan, club)
    skipped = [note for note in reading.skipped if note.text != ALREADY_THERE]
    slips = [
        f"Is “{person.name}” a misspelling of “{name}”? "
        f"If so, import with --same {shlex.quote(f'{person.name}={name}')}."
        for person, name in likely_misspellings(plan, club).items()
    ]
    if reading.accented and not reading.encoding.startswith("utf") and not reading.sheets:
        names = ", ".join(reading.accented)
        slips.append(f"These names have accents: {names}. If they are wrong, give --encoding.")
    if kept := [each for each in plan.changes if each.action == KEEP]:
        slips.append(
            "To correct the club's games from this file, import with --changed correct. If they "
            f"are other games, use --changed add. For one game alone: --changed {kept[0].key}=add."
        )
    return [
        *_format_notes(reading, reading.remarks),
        *_format_notes(reading, skipped, "Skipped. "),
        *slips,
    ]


def preview_lines(plan: Plan) -> list[str]:
    lines = []
    for game in plan.games[:GAMES_SHOWN]:
        seats = sorted(game.seats, key=lambda seat: seat.place)
        words = ((f"{s.place}.", s.player, "" if s.score is None else str(s.score)) for s in seats)
        lines.append(f"{game.date}  {', '.join(' '.join(each).strip() for each in words)}")
    if len(plan.games) > GAMES_SHOWN:
        lines.append(f"and {len(plan.games) - GAMES_SHOWN:,} more")
    members = sorted({str(p) for name in plan.names if (p := plan.people[name].player)})
    guests = sorted(guest.name for guest in plan.guests)
    for heading, names in (("Members", members), ("New guests", guests)):
        if names:
            lines.append(f"{heading}: {', '.join(names)}")
    return lines


def summary_lines(plan: Plan, batch: Import | None, dry_run: bool) -> list[str]:
    games, guests = len(plan.games), len(plan.guests)
    lines = [
        f"{'Would add' if dry_run else 'Added'} {games:,} game{pluralize(games)} and {guests:,} "
        f"new guest{pluralize(guests)}, read as {plan.reading.layout}."
    ]
    if corrected := len(plan.corrections):
        verb = "Would correct" if dry_run else "Corrected"
        lines.append(f"{verb} {corrected:,} game{pluralize(corrected)}.")
    if plan.skipped:
        there = f", of which the club has {plan.repeated:,} already" if plan.repeated else ""
        lines.append(f"Skipped {plan.skipped:,}{there}.")
    if batch:
        lines.append(f"To take it back: rosarium undo_import {batch.public_id}")
    return lines


def json_report(plan: Plan, batch: Import | None) -> dict[str, object]:
    new = set(map(id, plan.games))
    games = [
        {
            "date": str(game.date),
            "new": id(game) in new,
            "seats": [
                {
                    "player": plan.people[seat.player].name,
                    "place": seat.place,
                    "score": seat.score,
                    "character": seat.character,
                }
                for seat in game.seats
            ],
        }
        for game in plan.reading.games
    ]
    return {
        "added": len(plan.guests if plan.reading.roster else plan.games),
        "skipped": plan.skipped,
        "corrected": len(plan.corrections),
        "games": games,
        "guests": [guest.name for guest in plan.guests],
        "import": batch.public_id if batch else None,
    }
