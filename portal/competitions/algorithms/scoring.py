"""Results, and the points that they earn. Fractions keep equal scores exactly equal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

DEFAULT_POINTS = {2: (1, 0), 3: (10, 5, 1), 4: (10, 6, 3, 1), 5: (10, 7, 5, 3, 1)}


@dataclass(frozen=True, slots=True)
class Finish:
    """How one player did in one game. Someone who resigned has both `forfeit` and `played`."""

    player: int
    place: int
    score: int | None = None
    forfeit: bool = False
    played: bool = True


@dataclass(slots=True)
class RoundResults:
    """The games of a round that have a result, and its byes."""

    games: list[Sequence[Finish]] = field(default_factory=list)
    byes: list[int] = field(default_factory=list)
    is_over: bool = True


@dataclass(frozen=True, slots=True)
class Scoring:
    """Points by place at a full table and at one a player short, and for a bye."""

    full: Sequence[float]
    short: Sequence[float] = ()
    bye: float = 0

    @property
    def for_bye(self) -> Fraction:
        return _exact(self.bye)

    @property
    def for_draw(self) -> Fraction:
        """What each player earns when a full table ties."""
        return sum(map(_exact, self.full), Fraction(0)) / len(self.full)

    def by_place(self, seats: int) -> list[Fraction]:
        """A table with no scale of its own gets the top places and the last of the full scale."""
        return list(map(_exact, self._scale(seats)))

    def award(self, game: Sequence[Finish]) -> list[Fraction]:
        """Tied players share the points of the places they cover. A forfeit earns none."""
        places = tuple(None if finish.forfeit else finish.place for finish in game)
        return list(_share_out(self._scale(len(game)), places))

    def _scale(self, seats: int) -> tuple[float, ...]:
        scale = tuple(self.short if len(self.short) == seats else self.full)
        return (*scale[: max(seats - 1, 1)], scale[-1])[:seats] if seats < len(scale) else scale


def _exact(points: float) -> Fraction:
    return Fraction(str(points))


@lru_cache(maxsize=1024)
def _share_out(scale: tuple[float, ...], places: tuple[int | None, ...]) -> tuple[Fraction, ...]:
    taken = sorted(place for place in places if place is not None)

    def share(place: int) -> Fraction:
        ahead, tied = taken.index(place), taken.count(place)
        return sum(map(_exact, scale[ahead : ahead + tied]), Fraction(0)) / tied

    return tuple(Fraction(0) if place is None else share(place) for place in places)
