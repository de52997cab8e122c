import shlex
from argparse import ArgumentTypeError
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser
from django.db import transaction
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from games import get_game
from portal.clubs.models import Club
from portal.hosting.commands import SiteCommand
from portal.imports.actions import import_at_once
from portal.imports.files import read_limited
from portal.imports.models import Import
from portal.imports.plans import GAMES_SHOWN, Plan, likely_misspellings, make_plan, read_file
from portal.imports.reading import Choices, Note, Reading
from portal.imports.reading.dates import ORDERS
from portal.imports.reading.headings import ROLES
from portal.imports.repeats import ALREADY_THERE


def pair(text: str) -> tuple[str, str]:
    left, _, right = text.rpartition("=")
    if not left or not right:
        raise ArgumentTypeError(f"{text!r} needs something on both sides of an equals sign")
    return left, right


class Command(SiteCommand):
    help = "Import a club's results from CSV, TSV, xlsx, BG Stats or BoardGameGeek."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--game", default="", help="the game whose results these are")
        what.add_argument("--roster", action="store_true", help="the file is a list of names")
        add("--club", required=True, metavar="SLUG", help="it is made if it is new")
        add("--dry-run", action="store_true", help="show what would happen, and change nothing")
        add("--date-order", choices=ORDERS, default="", help="how to read 03/04/2026")
        add("--date", default="", help="the date of games that have none")
        add("--title", default="", help="what the file calls the game")
        add("--encoding", default="", help="such as cp1250, if accents come out wrong")
        add("--sheet", default="", help="which sheet of a workbook to read")
        add("--header-line", type=int, default=0, metavar="N", help="the line of the headings")
        pairs: dict[str, Any] = {"type": pair, "action": "append", "default": []}
        roles = f"a column, by heading or number, holds one of: {', '.join(ROLES)}"
        add("--column", dest="columns", metavar="HEADING=ROLE", help=roles, **pairs)
        add("--same", metavar="NAME=OTHER", help="a name stands for a member or another", **pairs)
        self.add_json_argument(parser)

    def handle(self, *args: Any, file: Path, game: str, club: str, **options: Any) -> None:
        options |= {key: dict(options[key]) for key in ("columns", "same")}
        choices = Choices(**{field.name: options[field.name] for field in fields(Choices)})
        rules = None if options["roster"] else get_game(game)
        try:
            Club._meta.get_field("slug").clean(club, None)
        except ValidationError:
            raise CommandError("A club's slug has up to 50 letters, digits or hyphens.") from None
        reading = read_file(read_limited(file), rules, choices)
        _stop_unless_sound(reading)
        found, batch = Club.objects.filter(slug__iexact=club).first(), None
        if options["dry_run"]:
            plan = make_plan(reading, found, game, choices)
            _stop_unless_sound(reading)
        else:
            with transaction.atomic(), tqdm(unit=" games", disable=None, leave=False) as bar:

                def progress(done: int, total: int) -> None:
                    bar.total = total
                    bar.update(done - bar.n)

                found = found or Club.objects.create(slug=club.lower(), name=_name_from(club))
                name = file.name.encode(errors="replace").decode()
                plan, batch = import_at_once(found, game, name, reading, choices, progress)
                _stop_unless_sound(reading)
        notes = _notes(plan, found)
        if options["json"]:
            self.print_json(_report(plan, batch) | {"notes": notes})
        else:
            preview = _preview(plan) if options["dry_run"] else []
            for line in [*preview, *notes, *_summary(plan, batch, options["dry_run"])]:
                self.stdout.write(line)


def _name_from(slug: str) -> str:
    return slug.replace("-", " ").replace("_", " ").strip().capitalize() or slug


def _lines(reading: Reading, notes: Iterable[Note], prefix: str = "") -> list[str]:
    return [f"{f'{reading.unit} {n.line}: ' if n.line else ''}{prefix}{n.text}" for n in notes]


def _stop_unless_sound(reading: Reading) -> None:
    if reading.sound:
        return
    lines = _lines(reading, reading.faults)
    for question in reading.questions:
        flag = f"--{question.choice.replace('_', '-')}"
        ways = [
            f"{flag} {value!r}" if value == meaning else f"{flag} {value} for {meaning}"
            for value, meaning in question.answers.items()
        ]
        lines.append(f"{question.text} Answer with {' or '.join(ways) or f'{flag} YYYY-MM-DD'}.")
    if reading.columns and any(fault.line == reading.header_line for fault in reading.faults):
        found = ", ".join(f"{c.heading or n}={c.role}" for n, c in enumerate(reading.columns, 1))
        lines.append(f"The columns were taken as {found}. Correct one with --column HEADING=ROLE.")
    raise CommandError("\n".join(["Nothing was imported.", *lines]))


def _notes(plan: Plan, club: Club | None) -> list[str]:
    reading = plan.reading
    skipped = [note for note in reading.skipped if note.text != ALREADY_THERE]
    slips = [
        f"Is “{person.name}” a misspelling of “{name}”? "
        f"If so, import with --same {shlex.quote(f'{person.name}={name}')}."
        for person, name in likely_misspellings(plan, club).items()
    ]
    return [*_lines(reading, reading.remarks), *_lines(reading, skipped, "Skipped. "), *slips]


def _preview(plan: Plan) -> list[str]:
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


def _summary(plan: Plan, batch: Import | None, dry_run: bool) -> list[str]:
    games, guests = len(plan.games), len(plan.guests)
    lines = [
        f"{'Would add' if dry_run else 'Added'} {games:,} game{pluralize(games)} and {guests:,} "
        f"new guest{pluralize(guests)}, read as {plan.reading.layout}."
    ]
    if plan.skipped:
        there = f", of which the club has {plan.repeated:,} already" if plan.repeated else ""
        lines.append(f"Skipped {plan.skipped:,}{there}.")
    if batch:
        lines.append(f"To take it back: rosarium undo_import {batch.public_id}")
    return lines


def _report(plan: Plan, batch: Import | None) -> dict[str, object]:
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
        "games": games,
        "guests": [guest.name for guest in plan.guests],
        "import": batch.public_id if batch else None,
    }
