from argparse import ArgumentTypeError
from dataclasses import fields
from pathlib import Path
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser

from games import get_game
from portal.clubs.models import Club
from portal.core.commands import SiteCommand
from portal.core.uploads import read_limited
from portal.imports.management.output import (
    json_report,
    note_lines,
    preview_lines,
    progress_bar,
    stop_unless_valid,
    summary_lines,
)
from portal.imports.models import Import
from portal.imports.parsers import Choices
from portal.imports.parsers.dates import ORDERS
from portal.imports.parsers.headings import ROLES
from portal.imports.services.lifecycle import import_now
from portal.imports.services.planning import (
    ALL,
    CHANGE_ACTIONS,
    make_plan,
    read_file,
)


def pair(text: str) -> tuple[str, str]:
    """Parse an argument of the form LEFT=RIGHT."""
    left, _, right = text.rpartition("=")
    if not left or not right:
        raise ArgumentTypeError(f"{text!r} needs something on both sides of an equals sign")
    return left, right


def change(text: str) -> tuple[str, str]:
    """Parse an argument of the form [LINE=]ACTION."""
    key, _, action = text.rpartition("=")
    if action not in CHANGE_ACTIONS:
        raise ArgumentTypeError(f"{action!r} is none of {', '.join(CHANGE_ACTIONS)}")
    return key or ALL, action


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
        add("--answer", dest="answers", metavar="KEY=ANSWER", help="as a question asks", **pairs)
        add("--skip-faulty", action="store_true", help="leave out each game that has a fault")
        actions = f"for a game that the club has in another form: {', '.join(CHANGE_ACTIONS)}"
        pairs["type"] = change
        add("--changed", metavar="[LINE=]ACTION", help=actions, **pairs)
        self.add_json_argument(parser)

    def handle(self, *args: Any, file: Path, game: str, club: str, **options: Any) -> None:
        options |= {key: dict(options[key]) for key in ("columns", "same", "answers", "changed")}
        choices = Choices(**{field.name: options[field.name] for field in fields(Choices)})
        rules = None if options["roster"] else get_game(game)
        try:
            Club._meta.get_field("slug").clean(club, None)
        except ValidationError:
            raise CommandError("A club's slug has up to 50 letters, digits or hyphens.") from None
        content = read_limited(file)
        reading = read_file(content, rules, choices)
        stop_unless_valid(reading)
        found, batch = Club.objects.filter(slug__iexact=club).first(), None
        if options["dry_run"] or found is None:
            # Plan before creating a new club, so that a refused file leaves no club behind.
            plan = make_plan(reading, found, game, choices)
            stop_unless_valid(reading)
        if not options["dry_run"]:
            found = (
                found
                or Club.objects.get_or_create(
                    slug=club.lower(), defaults={"name": _name_from(club)}
                )[0]
            )
            name = file.name.encode(errors="replace").decode()[:200]
            answers = msgspec.to_builtins(choices)
            unsaved = Import(club=found, game=game, filename=name, content=content, answers=answers)
            with progress_bar() as progress:
                plan, batch = import_now(unsaved, reading, progress)
            stop_unless_valid(reading)
        notes = note_lines(plan, found)
        if options["json"]:
            self.print_json(json_report(plan, batch) | {"notes": notes})
        else:
            preview = preview_lines(plan) if options["dry_run"] else []
            for line in [*preview, *notes, *summary_lines(plan, batch, options["dry_run"])]:
                self.stdout.write(line)


def _name_from(slug: str) -> str:
    return slug.replace("-", " ").replace("_", " ").strip().capitalize() or slug
