"""The round robin: everyone meets everyone, on a plan that is fixed at the start."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from portal.competitions.algorithms.round_robin import fewest_rounds, round_robin
from portal.competitions.algorithms.standings import Tiebreak
from portal.competitions.algorithms.swiss import contenders, pair_round
from portal.competitions.algorithms.tables import Draw, table_sizes
from portal.competitions.formats.settings import BYE_POINTS, CYCLES, POINTS
from portal.competitions.formats.tournament import Tournament
from portal.competitions.models import Entry
from portal.competitions.queries.lookups import past_draws
from portal.competitions.services.steps.batches import Batch, Cost

QUICKLY_SEATED = 24
"""A larger field takes seconds to seat, so that is done outside the competition's lock."""


class RoundRobin(Tournament):
    label = title = "Round robin"
    noun = "round robin"
    summary = (
        "Everyone meets everyone, on a plan fixed at the start. The fairest for a small group."
    )
    template = "competitions/formats/round_robin.html"
    settings = {"cycles": CYCLES, **Tournament.settings, **POINTS, "bye_points": BYE_POINTS}
    tiebreaks = (Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS, Tiebreak.SHARE)
    most_entrants = 72

    def usual_settings(self) -> dict[str, Any]:
        usual = super().usual_settings()
        return usual | {"bye_points": 0} if self.competition.seats == 2 else usual

    def round_count(self, entrants: int) -> int:
        return len(round_robin(entrants, self.competition.seats, self.competition.cycles))

    def game_count(self, players: int) -> int:
        return self._fewest_rounds(players) * len(table_sizes(players, self.competition.seats))

    def outline(self, entrants: int) -> str:
        if fault := self.why_too_large([entrants]):
            return fault
        if self.competition.seats == 2 or entrants <= QUICKLY_SEATED:
            return super().outline(entrants)
        rounds = self._fewest_rounds(entrants)
        return f"{entrants} entrants play {rounds} rounds or more. A Swiss suits so many better."

    def on_start(self, seeded: Sequence[Entry]) -> None:
        self.competition.round_count = None  # Known once `plan` has seated the field.

    def plan(self, batch: Batch) -> None:
        competition = self.competition
        if competition.round_count and competition.rounds.count() >= competition.round_count:
            return
        history, entries = past_draws(competition), self.active_ids()
        if len(entries) < 2:
            return
        if competition.rounds.exclude(starts_at=None).exists():
            self._plan_remaining_rounds(entries, history, batch)
        else:
            self._plan_all_rounds(entries, history, batch)

    def _plan_all_rounds(self, entries: list[int], stored: list[Draw], batch: Batch) -> None:
        competition = self.competition
        shape = len(entries), competition.seats, competition.cycles
        seat = partial(round_robin, *shape)
        plan = seat() if len(entries) <= QUICKLY_SEATED else batch.compute(shape, seat)
        if plan is None:
            return
        draws = [
            Draw([[entries[p] for p in t] for t in draw.tables], [entries[p] for p in draw.byes])
            for draw in plan
        ]
        if stored != draws[: len(stored)]:  # The field has changed since the last batch.
            competition.rounds.all().delete()
            stored = []
        competition.round_count = len(draws)
        for draw in draws[len(stored) :]:
            if batch.take(Cost.PLAN_GROUP + Cost.PLAN_SEAT * len(entries)):
                self.store_round(draw)

    def _plan_remaining_rounds(self, entries: list[int], history: list[Draw], batch: Batch) -> None:
        """When the field changes after play has begun, bring together those who have not met."""
        competition, cost = self.competition, Cost.PAIR * len(entries)
        while len(history) < (competition.round_count or 0) and batch.take(cost):
            field = contenders(entries, history, competition.seats)
            history.append(pair_round(field, competition.seats, competition.version))
            self.store_round(history[-1])

    def _fewest_rounds(self, players: int) -> int:
        return fewest_rounds(players, self.competition.seats) * self.competition.cycles
