import getpass
import sys
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from portal.accounts.models import User
from portal.accounts.services.tokens import issue_token
from portal.core.commands import SiteCommand


class Command(SiteCommand):
    help = "Make an account. Its password is asked for, or read from a pipe."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--staff", action="store_true", help="let it use the admin")
        parser.add_argument(
            "--token", action="store_true", help="ask for no password, and print an API token"
        )

    def handle(self, *args: Any, name: str, staff: bool, token: bool, **options: Any) -> None:
        user = User(username=name, is_staff=staff, is_superuser=staff)
        user.set_unusable_password()
        try:
            user.full_clean()
            if not token:
                password = ask_password()
                validate_password(password, user)
                user.set_password(password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        with transaction.atomic():
            user.save()
            output = issue_token(user, "Command line") if token else f"Made the account {user}."
        self.stdout.write(output)


def ask_password() -> str:
    """Prompt for the password twice on a terminal, or read one line from a pipe."""
    if not sys.stdin.isatty():
        password = sys.stdin.readline().rstrip("\r\n")
    else:
        try:
            password = getpass.getpass()
            if password != getpass.getpass("Password, again: "):
                raise CommandError("The two passwords differ.")
        except EOFError:
            password = ""
    if not password:
        raise CommandError("No password was given. With --token, none is needed.")
    return password
