from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.hosting.commands import SiteCommand
from portal.imports import actions
from portal.imports.models import Import


class Command(SiteCommand):
    help = "Take an import back: its games, and the guests who came with it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help="as import_results printed it")

    def handle(self, *args: Any, **options: Any) -> None:
        batch = Import.objects.light().filter(public_id=options["id"]).first()
        if batch is None:
            raise CommandError(f"There is no import {options['id']!r}.")
        if batch.status != Import.Status.DONE:
            raise CommandError(f"{batch} is {batch.get_status_display().lower()}.")
        actions.take_back(batch)
        actions.advance(batch.pk)
        self.stdout.write(f"{batch} is taken back from {batch.club}.")
