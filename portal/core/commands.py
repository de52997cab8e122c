"""The base class of the site's management commands."""

import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from engine import EditionError, SetupError
from portal.core.connections import prepare_database
from portal.core.exceptions import Refusal


class SiteCommand(BaseCommand):
    """Migrates the database first, and reports a `Refusal` as a message with no traceback."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        if self.needs_database:
            prepare_database()
        try:
            return super().execute(*args, **options)
        except (Refusal, SetupError, EditionError) as error:
            raise CommandError(error) from None

    def add_json_argument(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON value")

    def print_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value))
