"""Points, tiebreaks and the order of a table. Fractions keep equal scores exactly equal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

DEFAULT_POINTS = {2: (1, 0), 3: (10, 5, 1), 4: (10, 6, 3, 1), 5: (10, 7, 5, 3, 1)}


class Tiebreak(StrEnum):
    """Each value names the field of a `Standing` that it compares."""

    WINS = "wins"
    SHARE = "share"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn_berger"


@dataclass(frozen=True, slots=True)
class Finish:
    player: int
    place: int
    score: float | None = None
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class Scoring:
    """Points by place at a full table and at one a player short, and for a bye."""

    full: Sequence[float]
    short: Sequence[float] = ()
    bye: float = 0

    def by_place(self, seats: int) -> list[Fraction]:
        """A table with no scale of its own gets the top places and the last of the full scale."""
        scale = self.short if len(self.short) == seats else self.full
        if seats < len(scale):
            scale = [*scale[: max(seats - 1, 1)], scale[-1]][:seats]
        return [Fraction(str(points)) for points in scale]

    def award(self, game: Sequence[Finish]) -> list[Fraction]:
        """Tied players share the points of the places they cover. A forfeit earns none."""
        scale = self.by_place(len(game))
        places = [finish.place for finish in game if not finish.forfeit]
        awards = []
        for finish in game:
            ahead, tied = sum(p < finish.place for p in places), places.count(finish.place)
            shared = Fraction(0) if finish.forfeit else sum(scale[ahead : ahead + tied]) / tied
            awards.append(Fraction(shared))
        return awards


@dataclass(slots=True)
class Standing:
    player: int
    rank: int = 0
    games: int = 0
    byes: int = 0
    points: Fraction = Fraction(0)
    wins: int = 0
    share: Fraction = Fraction(0)
    buchholz: Fraction = Fraction(0)
    sonneborn_berger: Fraction = Fraction(0)
    decided_by: str = ""
    """What puts this player below the one above when their points are equal."""


def standings(
    players: Sequence[int],
    games: Sequence[Sequence[Finish]],
    scoring: Scoring,
    tiebreaks: Sequence[Tiebreak],
    byes: Iterable[int] = (),
) -> list[Standing]:
    """Rank `players`, given in seeding order, which settles whatever the tiebreaks leave."""
    rows = {player: Standing(player) for player in players}
    for player in byes:
        rows[player].byes += 1
        rows[player].points += Fraction(str(scoring.bye))
    shares: dict[int, list[Fraction]] = {player: [] for player in players}
    for game in games:
        for finish, points in zip(game, scoring.award(game), strict=True):
            row = rows[finish.player]
            row.games += 1
            row.points += points
            row.wins += finish.place == 1 and not finish.forfeit
            if (share := _share(finish, game)) is not None:
                shares[finish.player].append(share)
    for game in games:
        for finish in game:
            _count_rivals(rows, finish, game)
    for player, own in shares.items():
        rows[player].share = Fraction(sum(own), len(own) or 1)

    keys = ["points", *tiebreaks]
    table = sorted(rows.values(), key=lambda row: [-getattr(row, key) for key in keys])
    for rank, row in enumerate(table, 1):
        row.rank = rank
    for above, row in pairwise(table):
        if above.points == row.points:
            differing = (t.value for t in tiebreaks if getattr(above, t) != getattr(row, t))
            row.decided_by = next(differing, "seed")
    return table


def _share(finish: Finish, game: Sequence[Finish]) -> Fraction | None:
    """A score as a part of the winner's, or None where the game has no scores."""
    if finish.forfeit:
        return Fraction(0)
    winner = min((other for other in game if not other.forfeit), key=lambda other: other.place)
    if finish.score is None or winner.score is None:
        return None
    if winner.score <= 0:
        return Fraction(finish.score >= winner.score)
    return min(Fraction(max(finish.score, 0)) / Fraction(winner.score), Fraction(1))


def _count_rivals(rows: dict[int, Standing], finish: Finish, game: Sequence[Finish]) -> None:
    """Each game counts the mean of its rivals, so that a short table costs nothing."""
    if finish.forfeit:
        return
    row = rows[finish.player]
    for rival in game:
        if rival is not finish:
            strength = rows[rival.player].points / (len(game) - 1)
            row.buchholz += strength
            if rival.forfeit or finish.place < rival.place:
                row.sonneborn_berger += strength
            elif finish.place == rival.place:
                row.sonneborn_berger += strength / 2
