from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.core.commands import SiteCommand
from portal.devtools.demo import site
from portal.records.models import Record
from portal.records.signals import rebuild_requested

MOST_GAMES = 10_000


class Command(SiteCommand):
    help = "Fill an empty site with a club and games played by bots, to see every page alive."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--games", type=int, default=24, metavar="N", help="tables of each game (24)"
        )
        parser.add_argument(
            "--remove", action="store_true", help="take the demonstration data away"
        )
        self.add_json_argument(parser)

    def handle(self, *args: Any, games: int, remove: bool, json: bool, **options: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games is a number from 1 to {MOST_GAMES}.")
        count = site.remove() if remove else site.fill(games)
        rebuild_requested.send(Record)  # There may be no worker running to update the statistics.
        if json:
            self.print_json({"removed" if remove else "added": count})
        elif remove:
            self.stdout.write(f"Removed the demonstration club, its players and {count} games.")
        else:
            self.stdout.write(
                f"Bots played {count} games. Run `rosarium serve` and look at Ratings, Characters, "
                "Solo, Clubs and Players. `rosarium demo --remove` takes it all away again."
            )
