"""Judges whether a game in a file is a corrected copy of one that the club already has."""

import datetime as dt
import enum
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from portal.imports.services.name_matching import is_misspelling


class Seat(NamedTuple):
    player: int | str
    """A player's id, or the name of someone who is new to the club."""
    name: str
    place: int
    score: int | None
    former: bool = False
    """The player's account is deleted, so the file may use any name for them."""

    @property
    def is_new(self) -> bool:
        return isinstance(self.player, str)


@dataclass(eq=False, slots=True)
class GameSummary:
    """What is compared of a game, whether it is the club's or the file's.

    `record`, `public_id`, `batch`, `voided` and `days` are set only for the club's games.
    """

    date: dt.date
    seats: tuple[Seat, ...]
    fingerprints: tuple[str, ...]
    label: str = ""
    """The game's number in the file that it came from, whatever that file's source."""
    number: str = ""
    """The same number, but only if its source is that of the file being imported."""
    minute: str = ""
    record: int = 0
    public_id: str = ""
    batch: int | None = None
    voided: bool = False
    days: tuple[dt.date, ...] = ()
    """For a game that was recorded over the table, the dates that a file may give it."""
    paired: bool = False

    def __str__(self) -> str:
        seats = sorted(self.seats, key=lambda seat: seat.place)
        return ", ".join(
            f"{seat.place}. {seat.name}{'' if seat.score is None else f' {seat.score}'}"
            for seat in seats
        )


class Similarity(enum.IntEnum):
    NONE = 0
    WEAK = 1
    """Similar, but two different games of one evening could be as similar."""
    STRONG = 2
    """Probably one game, with a name or a result corrected."""
    SAME = 3
    """Only the names of deleted accounts differ."""


def similarity(held: GameSummary, offered: GameSummary) -> Similarity:
    """Pair the seats of the club's game (`held`) and the file's, and rate the differences."""
    scored = all(seat.score is not None for seat in (*held.seats, *offered.seats))

    def result(seat: Seat) -> int | None:
        return seat.score if scored else seat.place

    ours, theirs = list(held.seats), list(offered.seats)
    pairs: list[tuple[Seat, Seat]] = []

    def pair_off(fits: Callable[[Seat, Seat], bool]) -> int:
        before = len(pairs)
        for seat in ours.copy():
            if other := next((other for other in theirs if fits(seat, other)), None):
                pairs.append((seat, other))
                ours.remove(seat)
                theirs.remove(other)
        return len(pairs) - before

    pair_off(lambda a, b: a.player == b.player or a.name.casefold() == b.name.casefold())
    misspelt = pair_off(lambda a, b: is_misspelling(a.name, b.name))
    # Without scores, a game against a member is not taken for one against a deleted account.
    pair_off(lambda a, b: a.former and result(a) == result(b) and (scored or b.is_new))
    renamed = pair_off(lambda a, b: result(a) == result(b))
    changed = sum(result(seat) != result(other) for seat, other in pairs)
    unpaired = len(ours) + len(theirs)
    differences = renamed + changed + unpaired
    if not differences and not misspelt:
        if any((a.place, a.score) != (b.place, b.score) for a, b in pairs):
            return Similarity.STRONG
        return Similarity.SAME if scored or held.label == offered.label != "" else Similarity.STRONG
    if not differences or (scored and differences == 1):
        return Similarity.STRONG
    return Similarity.WEAK if differences == 1 or not (renamed or unpaired) else Similarity.NONE
