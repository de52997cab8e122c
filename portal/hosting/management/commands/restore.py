import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from portal.core.commands import SiteCommand
from portal.hosting.services.backups import restore


class Command(SiteCommand):
    help = "Load a backup, from either mode, into this site. Stop the site first."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="or - for standard input")
        parser.add_argument("--replace", action="store_true", help="lose what the site holds now")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            with TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
                restore(save_stdin(Path(folder)) if file == "-" else Path(file), replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write("Restored the site.")


def save_stdin(folder: Path) -> Path:
    with (path := folder / "received").open("wb") as received:
        shutil.copyfileobj(sys.stdin.buffer, received)
    return path
