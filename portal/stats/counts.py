"""The arithmetic of the figures.

Every sum is a whole number, so taking a game off restores exactly what was there before, and the
order in which games are added makes no difference.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple, TypeAlias

import msgspec

from engine.intervals import wilson

Counts: TypeAlias = dict[str, Sequence[int]]

WHOLE = 720_720
"""One win. Up to 16 players can share it evenly."""
FEW_GAMES = 30

_decoder = msgspec.json.Decoder(dict[str, tuple[int, ...]])


def add(total: Counts, more: Counts, sign: int = 1) -> None:
    for key, values in more.items():
        if (before := total.get(key)) is None:
            total[key] = values if sign == 1 else [-value for value in values]
        else:
            total[key] = [old + sign * new for old, new in zip(before, values, strict=True)]


def pack(counts: Counts) -> str:
    return msgspec.json.encode(
        {key: counts[key] for key in sorted(counts) if any(counts[key])}
    ).decode()


def summed(packed: Iterable[str]) -> Counts:
    parts: dict[str, list[Sequence[int]]] = {}
    for text in packed:
        for key, values in _decoder.decode(text).items():
            parts.setdefault(key, []).append(values)
    return {key: list(map(sum, zip(*rows, strict=True))) for key, rows in parts.items()}


def chances(ratings: Sequence[float]) -> list[float]:
    """Each seat's chance of winning. Between any two seats, the odds are Elo's."""
    strengths = [10 ** ((rating - max(ratings)) / 400) for rating in ratings]
    return [strength / sum(strengths) for strength in strengths]


class Figures(NamedTuple):
    """Sums over some seats, and what follows from them. Parts of a win are out of WHOLE."""

    games: int = 0
    contests: int = 0
    """The games that had rivals, and so could be won."""
    win_parts: int = 0
    fair_parts: int = 0
    scored: int = 0
    points: int = 0
    squares: int = 0
    predicted: int = 0
    """The games in which every seat had a rating."""
    surplus_parts: int = 0

    @classmethod
    def of_seat(cls, seats: int, share: int, score: int | None, chance: float | None) -> "Figures":
        contest, points = seats > 1, score or 0
        return cls(
            games=1,
            contests=int(contest),
            win_parts=share if contest else 0,
            fair_parts=WHOLE // seats if contest else 0,
            scored=int(score is not None),
            points=points,
            squares=points * points,
            predicted=int(chance is not None),
            surplus_parts=0 if chance is None else share - round(chance * WHOLE),
        )

    @classmethod
    def under(cls, counts: Counts, key: str) -> "Figures":
        return cls(*counts.get(key, ()))

    @property
    def wins(self) -> float:
        return self.win_parts / WHOLE

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.contests if self.contests else None

    @property
    def low(self) -> float | None:
        return wilson(self.wins, self.contests)[0] if self.contests else None

    @property
    def high(self) -> float | None:
        return wilson(self.wins, self.contests)[1] if self.contests else None

    @property
    def fair_share(self) -> float | None:
        return self.fair_parts / WHOLE / self.contests if self.contests else None

    @property
    def merit(self) -> float:
        """The least that the win rate is likely to be, as a multiple of the fair share."""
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
        return self.surplus_parts / WHOLE if self.predicted else None


class Meetings(NamedTuple):
    """How often one side placed ahead of another."""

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
        """A tie counts as half."""
        return (self.ahead + self.level / 2) / self.games if self.games else None

    def mirrored(self) -> "Meetings":
        return Meetings(self.games, self.behind, self.ahead)
