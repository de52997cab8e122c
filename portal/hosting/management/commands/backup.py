import os
import shutil
import sys
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import CommandError, CommandParser

from portal.hosting.backups import backup
from portal.hosting.commands import SiteCommand


class Command(SiteCommand):
    help = "Write the whole site to a new file, even while it runs."
    needs_database = False  # A backup made before an upgrade must not begin that upgrade.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not text. Send it to a file, or name one.")
        try:
            with backup() as made, made.open("rb") as source:
                if file == "-":
                    return shutil.copyfileobj(source, sys.stdout.buffer)
                write_new(source, Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed the site up to {file}.")
        return None


def write_new(source: BinaryIO, target: Path) -> None:
    """For its owner's eyes only, never over another file, and never in part."""
    target.touch(mode=0o600, exist_ok=False)
    try:
        with target.open("wb") as new:
            shutil.copyfileobj(source, new)
            new.flush()
            os.fsync(new.fileno())
    except BaseException:
        target.unlink()
        raise
