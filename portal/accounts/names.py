"""Which names an account may have."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError

import bots

NAME = re.compile(r"\w[\w.-]{0,29}")
KEY_LENGTH = 200
# Unicode counts the first four as letters, though they draw nothing. The rest steer or join.
BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def name_key(name: str) -> str:
    """What is left of a name once case and the differences between look-alike letters are gone."""
    letters = unicodedata.normalize("NFKD", BLANKS.sub("", name))
    return "".join(map(_shape, letters))[:KEY_LENGTH]


def keys_like(name: str) -> set[str]:
    """A few Greek letters look like one Latin letter as capitals, and like another when small."""
    return {name_key(form) for form in (name, name.lower(), name.upper(), name.capitalize())}


def passes_for_a_bot(name: str) -> bool:
    """Like "bot:easy" or "Easy bot", however its words are parted."""
    ours = {form for level in bots.LEVELS for form in (f"bot{level}", f"{level}bot")}
    return re.sub(r"[\W_]", "", name_key(name)) in map(name_key, ours)


def validate_name(name: str) -> None:
    """A colon is never allowed, which keeps "bot:easy" and its like for the site itself."""
    if not NAME.fullmatch(name) or BLANKS.search(name) or ":" in name_key(name):
        raise ValidationError(
            "A name has up to 30 letters, digits, dots, hyphens or underscores, and no spaces."
        )
    if passes_for_a_bot(name):
        raise ValidationError("That name is too like one of the site's bots.")


def _shape(letter: str) -> str:
    """The small Latin letters that this one looks like, in either case; or else itself."""
    forms = [_prototype(form) for form in (letter, letter.upper(), letter.lower())]
    shape = next(filter(str.isascii, forms), forms[1]).casefold()
    # Capital I looks like small l, so without case the two letters are one.
    return "".join(map(_prototype, shape)).casefold().replace("i", "l")


@cache
def _prototype(letter: str) -> str:
    """What stands for a letter in Unicode's list of confusables, which is stored both ways."""
    twins = confusables_data.get(letter) or confusables_data.get(f"\u200e{letter}\u200e", [])
    if len(twins) != 1:
        return letter
    twin: str = twins[0]["c"]
    plain = twin.strip("\u200e")
    return plain if len(plain) > 1 or len(confusables_data[twin]) > 1 else min(letter, plain)
