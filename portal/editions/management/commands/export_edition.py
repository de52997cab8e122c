from typing import Any

from django.core.management.base import CommandParser

from games import get_game
from portal.core.commands import SiteCommand
from portal.records.editions import choose_edition, default_edition
from portal.records.models import Edition


class Command(SiteCommand):
    help = "Print an edition's file, to edit its values."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game")
        parser.add_argument(
            "edition", nargs="?", help="its name or id; the site's default if left out"
        )

    def handle(self, *args: Any, game: str, edition: str | None, **options: Any) -> None:
        rules = get_game(game)
        default_edition(rules)  # This stores the shipped editions, with their present text.
        by_id = Edition.objects.filter(game=game, id=edition).first()
        self.stdout.write((by_id or choose_edition(rules, edition)).text)
