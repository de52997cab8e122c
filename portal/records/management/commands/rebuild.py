from typing import Any

from django.core.management.base import CommandParser

from portal.core.commands import SiteCommand
from portal.records.models import Record
from portal.records.signals import rebuild_requested


class Command(SiteCommand):
    help = "Recompute all ratings and statistics from the records."

    def add_arguments(self, parser: CommandParser) -> None:
        self.add_json_argument(parser)

    def handle(self, *args: Any, json: bool, **options: Any) -> None:
        rebuild_requested.send(Record)
        count = Record.objects.counted().count()
        if json:
            self.print_json({"records": count})
        else:
            self.stdout.write(f"Rebuilt the ratings and statistics from {count} records.")
