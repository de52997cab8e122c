from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games import get_game
from portal.core.commands import SiteCommand
from portal.core.uploads import read_limited, text_of
from portal.records.exports import read_record_file, verify


class Command(SiteCommand):
    help = "Replay an exported record, and check its seed, edition, moves and result."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        self.add_json_argument(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        record = read_record_file(text_of(read_limited(file)))
        faults = verify(record)
        moves = len(record.moves or ())
        if options["json"]:
            self.print_json({"verified": not faults, "moves": moves, "faults": faults})
        elif not faults:
            title = get_game(record.game).title
            self.stdout.write(f"Verified: {moves:,} legal moves of {title} lead to this result.")
            for seat in sorted(record.seats, key=lambda seat: seat.place):
                name = "".join(filter(str.isprintable, seat.player))
                self.stdout.write(f"{seat.place}. {name}: {seat.score}")
        if faults:
            raise CommandError("\n".join([f"{file} does not match its replay.", *faults]))
