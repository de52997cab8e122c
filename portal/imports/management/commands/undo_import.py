from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.core.commands import SiteCommand
from portal.imports.management.output import progress_bar
from portal.imports.models import Import
from portal.imports.services import lifecycle

Status = Import.Status


class Command(SiteCommand):
    help = "Take an import back: its games, and the guests who came with it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help="as import_results printed it")

    def handle(self, *args: Any, **options: Any) -> None:
        batch = Import.objects.without_content().filter(public_id=options["id"]).first()
        if batch is None:
            raise CommandError(f"There is no import {options['id']!r}.")
        if batch.status not in (Status.DONE, Status.IMPORTING, Status.TAKING_BACK):
            raise CommandError(f"{batch} is {batch.get_status_display().lower()}.")
        with progress_bar() as progress:
            lifecycle.take_back_now(batch, progress)
        self.stdout.write(f"{batch} is taken back from {batch.club}.")
