import os
import shutil
import sys
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import CommandError, CommandParser

from portal.core.commands import SiteCommand
from portal.hosting.services.backups import backup


class Command(SiteCommand):
    help = "Write the whole site to a new file, even while it runs."
    needs_database = False  # Do not migrate: a backup is often made just before an upgrade.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not text. Send it to a file, or name one.")
        try:
            with backup() as path, path.open("rb") as source:
                if file == "-":
                    return write_to_stdout(source)
                write_new_file(source, Path(file))
        except OSError as error:
            target = "the backup" if file == "-" else file
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
        self.stdout.write(f"Backed the site up to {file}.")
        return None


def write_to_stdout(source: BinaryIO) -> None:
    """Write through a new file object, so that an error is raised here and not as Python exits."""
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        shutil.copyfileobj(source, output)


def write_new_file(source: BinaryIO, target: Path) -> None:
    """Create a file that only its owner can read. Never overwrite one, or leave a partial one."""
    target.touch(mode=0o600, exist_ok=False)
    try:
        with target.open("wb") as new:
            shutil.copyfileobj(source, new)
            new.flush()
            os.fsync(new.fileno())
    except BaseException:
        target.unlink()
        raise
