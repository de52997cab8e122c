"""Which names are allowed, and when two names are the same or look alike."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import filterfalse

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError

import bots
from portal.core.exceptions import Refusal

NAME = re.compile(r"\w[\w.-]{0,29}")
NAME_TAKEN = "That name, or one very like it, is taken."
KEY_LENGTH = 200
# Format, control, surrogate and private-use characters, and line and paragraph separators.
HIDDEN_CATEGORIES = {"Cf", "Cc", "Cs", "Co", "Zl", "Zp"}
# Unicode counts these as letters, marks or symbols, though they draw nothing.
BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
# Joiners are part of the spelling in Persian and in India's scripts, and emoji are built with them.
_SCRIPT, _EMOJI = "[\u0620-\u0dff]", "[\u2190-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
SPELLING = re.compile(
    f"(?<={_SCRIPT})[\u200c\u200d](?={_SCRIPT})|(?<={_EMOJI})\ufe0f?(?:\u200d(?={_EMOJI}))?"
)


def tidy(name: str) -> str:
    """Normalise a name for storing: composed accents (NFC), and single spaces between words."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def validate_visible(name: str) -> None:
    """Reject invisible and control characters in the name of a player, club, token or the like."""
    if hidden := next(filter(_is_hidden, SPELLING.sub("", name)), None):
        raise ValidationError(
            f"That name holds an invisible or control character (U+{ord(hidden):04X})."
            " Type it again instead of pasting it."
        )


def clean_name(name: str) -> str:
    """Return `tidy(name)`. Raises Refusal if the name contains an invisible character."""
    try:
        validate_visible(name.strip().replace("\t", " "))
    except ValidationError as error:
        raise Refusal(error.messages[0], "invalid") from None
    return tidy(name)


def caseless(name: str) -> str:
    """The form in which names are compared when letter case does not matter."""
    return unicodedata.normalize("NFKC", name).casefold()


def searchable(name: str) -> str:
    """A name without case or accents, so that a search for "dvorak" finds Dvořák."""
    return "".join(
        filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", caseless(name)))
    )


def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case or in look-alike letters."""
    letters = unicodedata.normalize("NFKD", "".join(filterfalse(_is_hidden, name)))
    return "".join(map(_shape, letters))[:KEY_LENGTH]


def keys_like(name: str) -> set[str]:
    """The keys of a name in each letter case.

    One key is not enough: some Greek letters look like one Latin letter in upper case, and like
    another in lower case.
    """
    return {name_key(form) for form in (name, name.lower(), name.upper(), name.capitalize())}


def passes_for_a_bot(name: str) -> bool:
    """Whether a name looks like "bot:easy" or "Easy bot", whatever separates the words."""
    ours = {form for level in bots.LEVELS for form in (f"bot{level}", f"{level}bot")}
    return re.sub(r"[\W_]", "", name_key(name)) in map(name_key, ours)


def validate_name(name: str) -> None:
    """Validate an account's name. Migrations import this function by its path.

    Colons are rejected, which reserves handles such as "bot:easy" for the site.
    """
    if not NAME.fullmatch(name) or any(map(_is_hidden, name)) or ":" in name_key(name):
        raise ValidationError(
            "A name has up to 30 letters, digits, dots, hyphens or underscores, and no spaces."
        )
    if passes_for_a_bot(name):
        raise ValidationError("That name is too like one of the site's bots.")


def _is_hidden(letter: str) -> bool:
    return unicodedata.category(letter) in HIDDEN_CATEGORIES or bool(BLANKS.match(letter))


@lru_cache(4096)
def _shape(letter: str) -> str:
    """The lower-case Latin letters that a letter resembles in either case, or else the letter."""
    forms = [_prototype(form) for form in (letter, letter.upper(), letter.lower())]
    shape = next(filter(str.isascii, forms), forms[1]).casefold()
    # Capital I looks like small l, so without case the two letters are one.
    return "".join(map(_prototype, shape)).casefold().replace("i", "l")


@cache
def _prototype(letter: str) -> str:
    """The one character that represents a letter and its look-alikes in Unicode's confusables.

    The library stores each pair in both directions, so this has to pick one side.
    """
    twins = confusables_data.get(letter) or confusables_data.get(f"\u200e{letter}\u200e", [])
    if len(twins) != 1:
        return letter
    twin: str = twins[0]["c"]
    plain = twin.strip("\u200e")
    return plain if len(plain) > 1 or len(confusables_data[twin]) > 1 else min(letter, plain)
