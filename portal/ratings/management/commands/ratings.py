from typing import Any

from django.core.management.base import CommandError, CommandParser

from games import get_game
from portal.clubs.models import Club
from portal.core.commands import SiteCommand
from portal.ratings.models import Rating
from portal.ratings.services import refresh, stale_lists


class Command(SiteCommand):
    help = "Print a game's rating list."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game")
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--practice", action="store_true", help="the list of games with bots")
        which.add_argument("--club", metavar="SLUG", help="a club's own list")
        self.add_json_argument(parser)

    def handle(self, *args: Any, game: str, club: str | None, **options: Any) -> None:
        name = get_game(game).name
        found = Club.objects.filter(slug=club).first()
        if club is not None and found is None:
            raise CommandError(f"There is no club {club!r}.")
        # Update the lists here, since there may be no worker running to do it.
        for list_id in stale_lists():
            refresh(list_id)
        ratings = Rating.objects.listed(name, practice=options["practice"], club=found)
        rows = [{"player": r.player.name, "rating": r.value, "games": r.games} for r in ratings]
        if options["json"]:
            self.print_json(rows)
        elif not rows:
            self.stdout.write("Nobody has played a rated game on this list yet.")
        else:
            self.stdout.write("Rank  Rating  Games  Player")
            for rank, each in enumerate(ratings, 1):
                self.stdout.write(
                    f"{rank:4}  {each.value:6.0f}  {each.games:5}  {each.player.name}"
                )
