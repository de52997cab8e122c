"""Adds up counters, and derives rates and means from the sums.

Every counter is an integer, so subtracting a game restores the previous totals exactly, and the
order in which games are added does not matter.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple, TypeAlias

import msgspec

from engine.intervals import wilson

Counts: TypeAlias = dict[str, Sequence[int]]
"""Maps a counter's key, such as "place:1", to its integers."""

ONE_WIN = 720_720
"""A win, in units that up to 16 tied winners can share without a remainder."""
FEW_GAMES = 30
"""A figure from fewer games than this is shown as unreliable."""

_decoder = msgspec.json.Decoder(dict[str, tuple[int, ...]])


def add(total: Counts, more: Counts, sign: int = 1) -> None:
    """Add `more` to `total` in place, or subtract it if `sign` is -1."""
    for key, values in more.items():
        if (before := total.get(key)) is None:
            total[key] = values if sign == 1 else [-value for value in values]
        else:
            total[key] = [old + sign * new for old, new in zip(before, values, strict=True)]


def pack(counts: Counts) -> str:
    """Encode counters as JSON for storage, leaving out those that are all zeros."""
    return msgspec.json.encode(
        {key: counts[key] for key in sorted(counts) if any(counts[key])}
    ).decode()


def summed(packed: Iterable[str]) -> Counts:
    """Decode several results of `pack` and add them together."""
    parts: dict[str, list[Sequence[int]]] = {}
    for text in packed:
        for key, values in _decoder.decode(text).items():
            parts.setdefault(key, []).append(values)
    return {key: list(map(sum, zip(*rows, strict=True))) for key, rows in parts.items()}


def chances(ratings: Sequence[float]) -> list[float]:
    """Return each seat's chance of winning, such that any two seats have Elo's odds."""
    strengths = [10 ** ((rating - max(ratings)) / 400) for rating in ratings]
    return [strength / sum(strengths) for strength in strengths]


class Figures(NamedTuple):
    """Sums over a set of seats, with the rates and means derived from them.

    The fields named `_parts` are in units where a win is ONE_WIN.
    """

    games: int = 0
    contests: int = 0
    """Games with at least two seats. A solo game cannot be won."""
    win_parts: int = 0
    fair_parts: int = 0
    """The wins to expect if every seat were equally likely to win."""
    scored: int = 0
    """Games that have a score."""
    points: int = 0
    squares: int = 0
    """The sum of the squared scores, for the standard deviation."""
    predicted: int = 0
    """Games in which every seat had a rating, so that a winner could be predicted."""
    surplus_parts: int = 0
    """Actual wins minus predicted wins, in those games."""

    @classmethod
    def of_seat(cls, seats: int, share: int, score: int | None, chance: float | None) -> "Figures":
        """Return the figures of one seat, which won `share` of ONE_WIN."""
        contest, points = seats > 1, score or 0
        return cls(
            games=1,
            contests=int(contest),
            win_parts=share if contest else 0,
            fair_parts=ONE_WIN // seats if contest else 0,
            scored=int(score is not None),
            points=points,
            squares=points * points,
            predicted=int(chance is not None),
            surplus_parts=0 if chance is None else share - round(chance * ONE_WIN),
        )

    @classmethod
    def under(cls, counts: Counts, key: str) -> "Figures":
        """Read the figures stored under a key. A missing key gives zeros."""
        return cls(*counts.get(key, ()))

    @property
    def wins(self) -> float:
        return self.win_parts / ONE_WIN

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.contests if self.contests else None

    @property
    def low(self) -> float | None:
        """The lower end of the win rate's Wilson 95% interval. `high` is the upper end."""
        return wilson(self.wins, self.contests)[0] if self.contests else None

    @property
    def high(self) -> float | None:
        return wilson(self.wins, self.contests)[1] if self.contests else None

    @property
    def fair_share(self) -> float | None:
        return self.fair_parts / ONE_WIN / self.contests if self.contests else None

    @property
    def merit(self) -> float:
        """The win rate's lower bound divided by the fair share. It ranks the best players."""
        return self.low / self.fair_share if self.low and self.fair_share else 0

    @property
    def mean_score(self) -> float | None:
        return self.points / self.scored if self.scored else None

    @property
    def spread(self) -> float | None:
        """The scores' sample standard deviation."""
        if self.scored < 2:
            return None
        return sqrt(
            (self.scored * self.squares - self.points**2) / (self.scored * (self.scored - 1))
        )

    @property
    def wins_above_predicted(self) -> float | None:
        return self.surplus_parts / ONE_WIN if self.predicted else None


class Meetings(NamedTuple):
    """A head-to-head record: how often one side placed ahead of or behind the other."""

    games: int = 0
    ahead: int = 0
    behind: int = 0

    @classmethod
    def of_game(cls, own_place: int, rival_place: int) -> "Meetings":
        return cls(1, int(own_place < rival_place), int(own_place > rival_place))

    @property
    def level(self) -> int:
        return self.games - self.ahead - self.behind

    @property
    def share(self) -> float | None:
        """The proportion of games finished ahead, counting a tie as half."""
        return (self.ahead + self.level / 2) / self.games if self.games else None

    def mirrored(self) -> "Meetings":
        """Return the same record from the other side."""
        return Meetings(self.games, self.behind, self.ahead)
