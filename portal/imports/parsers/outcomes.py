"""Parses the cells that say who won: flags, words such as "draw", and fractions of a win."""

import re
from collections.abc import Iterable
from functools import lru_cache

from portal.imports.parsers.numbers import DASHES, number_in
from portal.imports.parsers.text import fold, is_nothing, words

DRAW = 0.5
MOST_WIN_POINTS = 3
"""Numbers up to this may be a league's points for a win, rather than scores."""
WON = "w, win, won, winner, victory, sieg, gewonnen, gagne, victoire, victoria, vittoria"
DRAWN = (
    "d, draw, drawn, tie, tied, shared, remis, unentschieden, nul, egalite, empate, pareggio, "
    "gelijk, gelijkspel"
)
LOST = (
    "l, loss, lose, lost, loser, defeat, niederlage, verloren, perdu, defaite, derrota, sconfitta"
)
YES = "x, y, yes, true, t, ja, j, wahr, oui, vrai, si, sim, verdadero, vero, waar"
NO = "n, no, false, f, nein, falsch, non, faux, falso, nao, nee, onwaar"
RESULT_WORDS = {
    word: share
    for listed, share in ((WON, 1), (DRAWN, DRAW), (LOST, 0))
    for word in listed.split(", ")
}
FLAG_WORDS = {word: share for listed, share in ((YES, 1), (NO, 0)) for word in listed.split(", ")}
SIGNS = {**dict.fromkeys("✓✔✅*★⭐🏆👑+", 1), **dict.fromkeys("✗✘❌", 0), "=": DRAW}
FRACTION = re.compile(r"1[/\u2044]([2-6])")
PAIR = re.compile(r"([\d½\u2044/.,]{1,4}) ?[-:] ?([\d½\u2044/.,]{1,4})")


@lru_cache(maxsize=1024)
def share_of_win(cell: str) -> float | None:
    """1 for a win, 0 for a loss or a blank, and between for a draw. None if it says none of these.

    "1-0" and "½-½" are read for the side that is named first.
    """
    if is_nothing(cell):
        return 0
    text = fold(cell[:40]).translate(DASHES).rstrip("\ufe0f")
    if pair := PAIR.fullmatch(text):
        own, other = share_of_win(pair[1]), share_of_win(pair[2])
        return own if own is not None and other == 1 - own else None
    if fraction := FRACTION.fullmatch(text):
        return 1 / int(fraction[1])
    if (number := number_in(text.removesuffix("%").strip())) is not None:
        number /= 100 if text.endswith("%") else 1
        return number if 0 <= number <= 1 else None
    word = words(text)
    return SIGNS.get(text, RESULT_WORDS.get(word, FLAG_WORDS.get(word)))


def are_outcomes(cells: Iterable[str]) -> bool:
    return all(share_of_win(cell) is not None for cell in cells)


def are_result_words(cells: Iterable[str]) -> bool:
    """Whether cells are like "W", "L" or "1-0", which are clearly results under any heading."""
    found = set(cells)
    plain = all(words(cell) in RESULT_WORDS or PAIR.fullmatch(cell) for cell in found)
    return plain and are_outcomes(found) and any(map(share_of_win, found))


def is_draw(cell: str) -> bool:
    return RESULT_WORDS.get(words(cell)) == DRAW
