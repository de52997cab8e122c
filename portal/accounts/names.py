"""Which names an account may have."""

import re
import unicodedata

from django.core.exceptions import ValidationError

NAME = re.compile(r"\w[\w.-]{0,29}")


def name_key(name: str) -> str:
    """What is left of a name once the differences that do not tell people apart are removed."""
    return unicodedata.normalize("NFKC", name).casefold()


def validate_name(name: str) -> None:
    """A colon is never allowed, which keeps "bot:easy" and its like for the site itself."""
    if not NAME.fullmatch(name):
        raise ValidationError(
            "A name has up to 30 letters, digits, dots, hyphens or underscores, and no spaces."
        )
