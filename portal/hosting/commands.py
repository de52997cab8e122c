"""What the site's own commands share."""

import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from engine import EditionError, SetupError
from portal.hosting.services import prepare_database
from portal.refusals import Refusal


class SiteCommand(BaseCommand):
    """Works on a new site as on an old one, and turns a refusal into a plain message."""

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
