from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.hosting.commands import SiteCommand
from portal.records.models import Record
from portal.records.signals import rebuilding
from portal.stats.demo import site

MOST_GAMES = 10_000


class Command(SiteCommand):
    help = "Fill an empty site with a club and games played by bots, to see every page alive."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--games", type=int, default=45, metavar="N", help="tables of each game (45)"
        )
        parser.add_argument(
            "--remove", action="store_true", help="take the demonstration data away"
        )
        self.add_json_argument(parser)

    def handle(self, *args: Any, games: int, remove: bool, json: bool, **options: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games is a number from 1 to {MOST_GAMES}.")
        count = site.remove() if remove else site.fill(games)
        rebuilding.send(Record)  # No worker may be running.
        if json:
            self.print_json({"removed" if remove else "added": count})
        elif remove:
            self.stdout.write(f"Removed the demonstration club, its players and {count} games.")
        else:
            self.stdout.write(
                f"Bots played {count} games. Run `rosarium serve` and look at Ratings, Characters, "
                "Solo, Clubs and Players. `rosarium demo --remove` takes it all away again."
            )
