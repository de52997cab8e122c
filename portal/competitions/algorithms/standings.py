"""The order of a table: by points, then by tiebreaks, then by seeding."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from portal.competitions.algorithms.buchholz import Unplayed, opposition
from portal.competitions.algorithms.scoring import Finish, RoundResults, Scoring


class Tiebreak(StrEnum):
    """Each value names the field of a `Standing` that it compares."""

    WINS = "wins"
    SHARE = "share"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn_berger"


@dataclass(slots=True)
class Standing:
    player: int
    games: int = 0
    byes: int = 0
    points: Fraction = Fraction(0)
    wins: int = 0
    share: Fraction = Fraction(0)
    buchholz: Fraction = Fraction(0)
    sonneborn_berger: Fraction = Fraction(0)
    decided_by: str = ""
    """What puts this player below the one above when their points are equal."""

    @property
    def points_per_game(self) -> Fraction:
        """A bye counts as a game here."""
        return self.points / (self.games + self.byes or 1)


def standings(
    players: Sequence[int],
    rounds: Sequence[RoundResults],
    scoring: Scoring,
    tiebreaks: Sequence[Tiebreak],
    *,
    unplayed: Unplayed = Unplayed.AS_PLAYED,
    withdrawn: Collection[int] = (),
) -> list[Standing]:
    """Rank `players`, who are given in seeding order. The `withdrawn` come after all the others."""
    rows = _totals(players, rounds, scoring)
    points = {player: row.points for player, row in rows.items()}
    for player, figures in opposition(points, rounds, scoring, unplayed).items():
        rows[player].buchholz, rows[player].sonneborn_berger = figures
    return in_order(list(rows.values()), tiebreaks, withdrawn)


def in_order(
    rows: Sequence[Standing], tiebreaks: Sequence[Tiebreak], withdrawn: Collection[int]
) -> list[Standing]:
    """Sort rows that are in seeding order, and note what decided each tie on points."""

    def level(row: Standing) -> tuple[bool, Fraction]:
        return row.player in withdrawn, -row.points

    table = sorted(rows, key=lambda r: (level(r), [-getattr(r, t) for t in tiebreaks]))
    for above, row in pairwise(table):
        if level(above) == level(row):
            differing = (t.value for t in tiebreaks if getattr(above, t) != getattr(row, t))
            row.decided_by = next(differing, "seed")
    return table


def _totals(
    players: Sequence[int], rounds: Sequence[RoundResults], scoring: Scoring
) -> dict[int, Standing]:
    rows = {player: Standing(player) for player in players}
    shares: dict[int, list[Fraction]] = {player: [] for player in players}
    for round in rounds:
        for player in round.byes:
            rows[player].byes += 1
            rows[player].points += scoring.for_bye
        for game in round.games:
            for finish, points in zip(game, scoring.award(game), strict=True):
                row = rows[finish.player]
                row.games += 1
                row.points += points
                row.wins += finish.place == 1 and not finish.forfeit
                if (share := _share(finish, game)) is not None:
                    shares[finish.player].append(share)
    for player, own in shares.items():
        rows[player].share = Fraction(sum(own), len(own) or 1)
    return rows


def _share(finish: Finish, game: Sequence[Finish]) -> Fraction | None:
    """A score as a part of the winner's, or None where the game has no scores."""
    if finish.forfeit:
        return Fraction(0)
    winner = min((other for other in game if not other.forfeit), key=lambda other: other.place)
    if finish.score is None or winner.score is None:
        return None
    return score_share(finish.score, winner.score)


def score_share(score: int, best: int) -> Fraction:
    """A score as a part of the best one, from 0 to 1."""
    if best <= 0:
        return Fraction(score >= best)
    return Fraction(min(max(score, 0), best), best)
