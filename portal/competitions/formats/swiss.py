"""The Swiss tournament: a few rounds, each against players on similar scores."""

import math
from functools import partial

from portal.competitions.algorithms.round_robin import fewest_rounds
from portal.competitions.algorithms.scoring import RoundResults
from portal.competitions.algorithms.standings import Tiebreak
from portal.competitions.algorithms.swiss import contenders, pair_round
from portal.competitions.algorithms.tables import Draw, table_sizes
from portal.competitions.durations import counted
from portal.competitions.formats.settings import BYE_POINTS, POINTS, Range, Setting
from portal.competitions.formats.tournament import PairedByResults
from portal.competitions.forms.fields import checkbox_field, integer_field
from portal.competitions.models import Entry, Fixture, Round
from portal.competitions.queries.lookups import past_draws
from portal.competitions.queries.rankings import Row, finishing_order, ranked_tables
from portal.competitions.services.steps.batches import Batch

QUICKLY_PAIRED = 100
"""A larger field takes seconds to pair, so that is done outside the competition's lock."""


class Swiss(PairedByResults):
    label = "Swiss tournament"
    title = noun = "Swiss"
    summary = (
        "A few rounds, each against players on similar scores. Nobody is knocked out. "
        "Good for one day, with any number."
    )
    template = "competitions/formats/swiss.html"
    settings = {
        "round_count": Setting(
            integer_field(
                "Rounds", "Leave it empty to suit the number of entrants.", required=False
            )
        ),
        "final_table": Setting(checkbox_field("End with a final table of the leaders")),
        **PairedByResults.settings,
        **POINTS,
        "bye_points": BYE_POINTS,
    }
    tiebreaks = (Tiebreak.BUCHHOLZ, Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS)

    def ranges(self) -> dict[str, Range]:
        ranges = super().ranges()
        if self.competition.is_open:
            ranges["round_count"] = Range("The number of rounds", 1, 30)
        return ranges

    def round_count(self, entrants: int) -> int:
        """The final table, if there is one, is not counted."""
        seats = self.competition.seats
        enough = math.ceil(math.log2(entrants)) + (1 if seats == 2 else 0)
        return self.competition.round_count or min(max(enough, 3), fewest_rounds(entrants, seats))

    def game_count(self, players: int) -> int:
        tables = len(table_sizes(players, self.competition.seats))
        return (self.competition.round_count or 0) * tables

    def outline(self, entrants: int) -> str:
        if not self.competition.final_table:
            return super().outline(entrants)
        rounds = self.round_count(entrants)
        return self.why_too_large([entrants]) or (
            f"{entrants} entrants play {counted(rounds, 'round')} and a final. "
            f"{self.longest_time(rounds + 1)}"
        )

    def pair_next_round(self, last: Round | None, batch: Batch) -> None:
        competition = self.competition
        history, [table] = past_draws(competition), ranked_tables(competition)
        points = {row.entry.pk: row.standing.points for row in table.rows if row.entry.is_active}
        if len(points) < 2:
            return
        if len(history) < (competition.round_count or 0):
            field = contenders(self.active_ids(), history, competition.seats)
            for player in field:
                player.points = float(points[player.id])
            pair = partial(pair_round, field, competition.seats, competition.version)
            if draw := pair() if len(field) <= QUICKLY_PAIRED else batch.compute(field, pair):
                self.store_round(draw)
        elif competition.final_table:
            finalists = list(points)[: competition.seats]
            self.store_round(Draw([finalists]), finalists, is_final=True)

    def rank(self, entries: list[Entry], rounds: list[RoundResults]) -> list[Row]:
        """A final table decides the top places, and the Swiss rounds settle its ties."""
        rows = super().rank(entries, rounds)
        if not (self.competition.final_table and (final := self._played_final())):
            return rows
        order = {side.entry_id: place for place, side in enumerate(finishing_order(final))}
        rows.sort(key=lambda row: order.get(row.entry.pk, len(order)))
        for row in rows[: len(order) + 1]:
            row.standing.decided_by = "final" if row.entry.pk in order else ""
        return sorted(rows, key=lambda row: self.ranks_last(row.entry))

    def _played_final(self) -> Fixture | None:
        played = self.competition.fixtures.filter(status=Fixture.Status.FINISHED)
        return played.filter(round__is_final=True).prefetch_related("sides").first()
