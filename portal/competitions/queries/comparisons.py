"""Sets two finished games of a closed deal side by side."""

from dataclasses import dataclass

from portal.accounts.models import Player
from portal.competitions.models import Deal
from portal.competitions.queries.deals import DealResult, pars
from portal.core.exceptions import Refusal
from portal.records.models import Record
from portal.records.parting import Parting, parting


@dataclass(frozen=True, slots=True)
class FinishedGame:
    name: str
    record: Record
    score: int | None
    progress: list[int]
    is_par: bool = False


@dataclass(frozen=True, slots=True)
class Comparison:
    first: FinishedGame
    second: FinishedGame
    parting: Parting | None

    def sides(self) -> list[tuple[FinishedGame, list[str]]]:
        """Each game, with what was played in it where they parted."""
        lines = self.parting.lines if self.parting else ([], [])
        return list(zip((self.first, self.second), lines, strict=True))


def finished_games(
    deal: Deal, results: list[DealResult], viewer: Player | None
) -> list[FinishedGame]:
    """The viewer's own game, then the others from the best down, and last the par game."""
    games = [
        FinishedGame(str(each.player), each.record, each.score, each.progress)
        for each in sorted(results, key=lambda each: each.player != viewer)
        if each.record
    ]
    if par := pars(deal.competition).get(deal.number):
        games.append(FinishedGame("Par", par.record, par.score, par.progress, is_par=True))
    return games


def compare(
    games: list[FinishedGame], first: str | None = None, second: str | None = None
) -> Comparison | None:
    """Compare the games that have these record ids, by default the earliest in the list."""
    if len(games) < 2:
        return None
    by_id = {game.record.public_id: game for game in games}
    if any(id and id not in by_id for id in (first, second)):
        raise Refusal("That is not a finished game of this deal.", "unknown_record")
    one = by_id[first] if first else next(g for g in games if g.record.public_id != second)
    other = by_id[second] if second else next(g for g in games if g is not one)
    return Comparison(one, other, parting(one.record, other.record))
