import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from bots.arena import JournalError, Series, as_text, play_series, report
from engine import Edition
from games import AnyGame, get_game
from portal.core.commands import SiteCommand
from portal.core.uploads import read_limited
from portal.editions.validation import read_upload


class Command(SiteCommand):
    help = "Play bots against each other, one to a seat with seats rotated, and report the figures."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("game")
        add("--bots", required=True, metavar="A,B,..", help="a level for each seat")
        add("--games", type=int, default=100, metavar="N", help="how many to play (default: 100)")
        add("--seed", type=int, default=1, metavar="S", help="decides every game (default: 1)")
        add("--jobs", type=int, metavar="N", help="processes to use (default: one for each core)")
        add("--option", action="append", default=[], metavar="ID", help="turn on a game's option")
        add("--edition", metavar="NAME|FILE", help="a shipped edition's name, or a TOML file")
        add("--duplicate", action="store_true", help="play each deal once from every seat")
        add(
            "--bar",
            action="append",
            default=[],
            metavar="WORDS",
            help='keep the first bot from moves that begin so: "sell", "skill bouquet"',
        )
        add("--resume", type=Path, metavar="FILE", help="keep games here, and skip those it has")
        self.add_json_argument(parser)

    def handle(self, *args: Any, games: int, jobs: int | None, **options: Any) -> None:
        jobs = _cores() if jobs is None else jobs
        if min(games, jobs) < 1:
            raise CommandError("--games and --jobs each need to be at least 1.")
        try:
            series = _series(options)
            if series.duplicate and games % (seats := len(series.bots)):
                raise CommandError(f"With --duplicate, --games must be a multiple of {seats}.")
            outcomes = play_series(series, games, jobs, options["resume"])
            figures = report(series, tqdm(outcomes, total=games, unit="game", disable=None))
        except (OSError, JournalError) as error:
            raise CommandError(error) from None
        if options["json"]:
            self.print_json(figures)
        else:
            self.stdout.write(as_text(figures))


def _series(options: dict[str, Any]) -> Series:
    game = get_game(options["game"])
    return Series(
        game.name,
        tuple(level.strip() for level in options["bots"].split(",")),
        options["seed"],
        _edition(game, options["edition"]),
        tuple(set(options["option"])),
        options["duplicate"],
        tuple({" ".join(words.lower().split()) for words in options["bar"]}),
    )


def _edition(game: AnyGame, asked: str | Path | None) -> Edition[Any]:
    """The first edition by default, as in Python, so that a seed always gives the same deals."""
    if asked is None:
        return game.edition
    if Path(asked).exists():
        return read_upload(game, read_limited(Path(asked)))
    if str(asked) not in game.editions:
        shipped = ", ".join(game.editions)
        raise CommandError(f"No such file or edition: {asked}. {game.title} has: {shipped}.")
    return game.editions[str(asked)]


def _cores() -> int:
    """Those that this process may use, which in a container can be few of the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
