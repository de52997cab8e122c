from typing import Any

from django.core.management.base import CommandParser

from portal.competitions.algorithms.seating import seating_plan
from portal.competitions.algorithms.tables import meetings
from portal.core.commands import SiteCommand
from portal.core.exceptions import Refusal

RANGES = {"players": (2, 1000), "seats": (2, 10), "rounds": (1, 100)}


class Command(SiteCommand):
    help = "Print a seating plan in which players meet again as seldom as possible."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--seats", type=int, required=True, metavar="K", help="at a table")
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        self.add_json_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= options[name] <= high:
                raise Refusal(f"--{name} must be from {low} to {high}.")
        plan = seating_plan(options["players"], options["seats"], options["rounds"])
        rounds = [[[player + 1 for player in table] for table in draw.tables] for draw in plan]
        byes = [[player + 1 for player in draw.byes] for draw in plan]
        met = meetings(table for draw in plan for table in draw.tables)
        repeats = sum(count - 1 for count in met.values())
        if options["json"]:
            self.print_json({"rounds": rounds, "byes": byes, "repeats": repeats})
            return
        width, table_width = len(str(options["players"])), len(str(len(rounds[0])))
        for number, (tables, resting) in enumerate(zip(rounds, byes, strict=True), 1):
            self.stdout.write(f"Round {number}")
            for index, table in enumerate(tables, 1):
                players = "  ".join(f"{player:>{width}}" for player in table)
                self.stdout.write(f"  Table {index:>{table_width}}:  {players}")
            if resting:
                self.stdout.write(f"  Bye: {', '.join(map(str, resting))}")
            self.stdout.write("")
        verdict = f"Repeated meetings: {repeats}." if repeats else "No pair meets twice."
        self.stdout.write(f"Players are in seat order. {verdict}")
