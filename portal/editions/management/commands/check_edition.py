from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games import get_game
from portal.core.commands import SiteCommand
from portal.core.connections import prepare_database
from portal.core.uploads import read_limited
from portal.editions.services.catalogue import add_edition
from portal.editions.validation import GAMES, check_edition


class Command(SiteCommand):
    help = (
        "Check an edition's values, play random games with them, and add it to the site if asked."
    )
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--game", required=True)
        parser.add_argument("--games", type=int, default=GAMES, help="how many to play")
        parser.add_argument("--add", action="store_true", help="if it is sound, offer it to tables")
        parser.add_argument("--rated", action="store_true", help="with --add: it moves the ratings")
        self.add_json_argument(parser)

    def handle(self, *args: Any, file: Path, game: str, games: int, **options: Any) -> None:
        rules = get_game(game)
        if games < len(rules.seat_counts):
            raise CommandError(f"Play at least {len(rules.seat_counts)} games, one a seat count.")
        if options["rated"] and not options["add"]:
            raise CommandError("--rated goes with --add.")
        verdict = check_edition(rules, str(file), read_limited(file), games)
        edition = verdict.edition
        if edition and options["add"]:
            prepare_database()
            add_edition(rules, edition, rated=options["rated"])
        if options["json"]:
            found = edition.id if edition else None
            self.print_json({"edition": found, "games": verdict.games, "faults": verdict.faults})
        elif edition:
            self.stdout.write(f"{edition.id} is sound: {verdict.games} random games ended.")
            if options["add"]:
                self.stdout.write(f"New tables of {rules.title} can now choose {edition.name}.")
        if verdict.faults:
            raise CommandError("\n".join(["This edition cannot be used.", *verdict.faults]))
