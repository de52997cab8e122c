"""What the Swiss, the round robin and the knockout share."""

from abc import abstractmethod
from collections.abc import Sequence

from portal.competitions.algorithms.tables import Draw
from portal.competitions.durations import DAY, counted
from portal.competitions.formats.rounds import RoundsFormat
from portal.competitions.formats.settings import CHECK_IN, ROUND_BREAK
from portal.competitions.models import Entry, Fixture, Round
from portal.competitions.services.steps import pairings
from portal.competitions.services.steps.batches import Batch, Cost
from portal.competitions.services.steps.pairings import PlannedGame, store_games
from portal.core.exceptions import Conflict


class Tournament(RoundsFormat):
    """A single event, in which each player has one game or a bye in every round."""

    settings = {"round_break": ROUND_BREAK, "check_in": CHECK_IN}
    usual_length_over_the_table = 7 * DAY
    allows_live_clock = True
    has_one_game_a_round = True

    @abstractmethod
    def round_count(self, entrants: int) -> int:
        """How many rounds this many entrants play."""

    def outline(self, entrants: int) -> str:
        rounds = self.round_count(entrants)
        return self.why_too_large([entrants]) or (
            f"{entrants} entrants play {counted(rounds, 'round')}. {self.longest_time(rounds)}"
        )

    def after_late_entry(self, entry: Entry) -> None:
        if not entry.sides.filter(fixture__round__started=False).exists():
            pairings.redraw_unstarted(self.competition)

    def active_ids(self) -> list[int]:
        """The ids of the entries that are still in, best seed first."""
        return list(self.competition.entries.seeded().active().values_list("pk", flat=True))

    def store_round(
        self, draw: Draw, bracket: Sequence[int] = (), *, is_final: bool = False
    ) -> None:
        rounds = self.competition.rounds
        round = rounds.create(number=rounds.count() + 1, is_final=is_final)
        tables = [*draw.tables, *([entry] for entry in draw.byes)]
        games = [PlannedGame(round, number, table) for number, table in enumerate(tables, 1)]
        store_games(games, lines={entry: line for line, entry in enumerate(bracket)})


class PairedByResults(Tournament):
    """A tournament whose next round is paired only when the last one has ended."""

    @abstractmethod
    def pair_next_round(self, last: Round | None, batch: Batch) -> None:
        """Call `store_round`, or else the tournament finishes."""

    def rounds_depending_on(self, round: Round) -> list[Round]:
        """The later rounds that cannot stand if a game of this one is played again."""
        return list(self.competition.rounds.filter(number__gt=round.number, is_final=True))

    def on_start(self, seeded: Sequence[Entry]) -> None:
        self.competition.round_count = self.round_count(len(seeded))

    def plan(self, batch: Batch) -> None:
        if self.competition.current_round():
            return
        last = self.competition.rounds.last()
        if not (last and last.is_final) and batch.take(
            Cost.PAIR * self.competition.entries.count()
        ):
            self.pair_next_round(last, batch)

    def has_more_rounds(self, last: Round) -> bool:
        planned = (self.competition.round_count or 0) + self.competition.final_table
        return last.number < planned and not last.is_final

    def on_withdrawn(self, entry: Entry) -> None:
        if entry.sides.filter(fixture__round__started=False).exists():
            pairings.redraw_unstarted(self.competition)

    def on_result(self, fixture: Fixture, *, corrected: bool) -> None:
        if corrected:  # The next round was paired from the old result.
            self.competition.rounds.filter(started=False).delete()

    def before_round_reopens(self, round: Round) -> None:
        competition, depending = self.competition, self.rounds_depending_on(round)
        if any(pairings.has_play_begun(competition, each) for each in depending):
            raise Conflict("Play has begun in a round that depends on it. Set its result instead.")
        unstarted = competition.rounds.filter(number__gt=round.number, started=False)
        if first := depending[0] if depending else unstarted.first():
            pairings.redraw_from(competition, first)
