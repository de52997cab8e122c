"""The knockout: the top one or two of each table go on, until one table is left."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django import forms

from portal.competitions.algorithms.knockout import knockout_length, knockout_round, next_bracket
from portal.competitions.algorithms.scoring import RoundResults
from portal.competitions.formats.settings import Range, Setting
from portal.competitions.formats.tournament import PairedByResults
from portal.competitions.models import Entry, Fixture, Round, Side
from portal.competitions.queries.lookups import past_draws
from portal.competitions.queries.rankings import Row, finishing_order
from portal.competitions.services.steps import pairings
from portal.competitions.services.steps.batches import Batch
from portal.core.exceptions import Conflict


class Knockout(PairedByResults):
    label = title = "Knockout"
    noun = "knockout"
    summary = "The top one or two of each table go on, until one table is left."
    template = "competitions/formats/knockout.html"
    settings = {
        "advance": Setting(
            forms.TypedChoiceField(
                label="Who goes on", coerce=int, choices=[(1, "The winner"), (2, "The top two")]
            ),
            Range("The number who go on from a table", 1, 2),
        ),
        **PairedByResults.settings,
    }
    has_points = False
    final_counts_in_table = True

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.competition.advance >= self.competition.seats:
            yield "If both players of a table go on, nobody is knocked out."

    def round_count(self, entrants: int) -> int:
        return knockout_length(entrants, self.competition.seats, self.competition.advance)

    def before_late_entry(self, entry: Entry, division: int | None) -> None:
        latest = self.competition.rounds.filter(started=True).last()
        is_in_latest_round = entry.pk and entry.sides.filter(fixture__round=latest).exists()
        if pairings.has_play_begun(self.competition) and not is_in_latest_round:
            raise Conflict(
                "A knockout takes nobody once play has begun, as they would skip a round. "
                "Put them in a seat as a substitute instead."
            )

    def after_late_entry(self, entry: Entry) -> None:
        if entry.sides.exists():
            super().after_late_entry(entry)
        elif first := self.competition.rounds.first():
            pairings.redraw_from(self.competition, first)

    def pair_next_round(self, last: Round | None, batch: Batch) -> None:
        competition, active = self.competition, self.active_ids()
        bracket = [entry for entry in _survivors(last) if entry in active] if last else active
        if len(bracket) < 2:
            return
        byes = Counter(entry for draw in past_draws(competition) for entry in draw.byes)
        draw = knockout_round(bracket, competition.seats, competition.advance, byes)
        self.store_round(draw, bracket, is_final=len(bracket) <= competition.seats)

    def rounds_depending_on(self, round: Round) -> list[Round]:
        return list(self.competition.rounds.filter(number__gt=round.number))

    def rank(self, entries: list[Entry], rounds: list[RoundResults]) -> list[Row]:
        """By the round reached, then by the place at that table, then by seed."""
        fixtures = self.competition.fixtures.listed()
        last_seats = {side.entry_id: side for each in fixtures for side in each.sides.all()}
        rows = [
            KnockoutRow(row.entry, row.standing, last_seat=last_seats.get(row.entry.pk))
            for row in super().rank(entries, rounds)
        ]

        def key(row: KnockoutRow) -> tuple[bool, int, bool, int, int]:
            entry, reached, place = row.entry, 0, 0
            if row.last_seat and (fixture := row.last_seat.fixture).round:
                reached = fixture.round.number
                if fixture.has_result or fixture.status == Fixture.Status.VOID:
                    place = finishing_order(fixture).index(row.last_seat)
            return self.ranks_last(entry), -reached, not entry.is_active, place, entry.seed or 0

        return [*sorted(rows, key=key)]

    def winners(self, fixture: Fixture) -> list[Side]:
        """Before the final, all who go on."""
        if fixture.has_result and fixture.round and not fixture.round.is_final:
            return going_on(fixture)
        return super().winners(fixture)


@dataclass(slots=True)
class KnockoutRow(Row):
    last_seat: Side | None = None
    """The player's seat in the last round that they reached."""

    @property
    def is_eliminated(self) -> bool:
        return self.went_out_in is not None

    @property
    def went_out_in(self) -> Round | None:
        """The round in which the player was knocked out, if they were."""
        fixture = self.last_seat.fixture if self.last_seat else None
        if fixture is None or fixture.is_pending or fixture.round is None:
            return None
        goes_on = self.last_seat in going_on(fixture)
        return None if goes_on and (self.rank == 1 or not fixture.round.is_final) else fixture.round


def going_on(fixture: Fixture) -> list[Side]:
    """Who goes on from a table. The place of someone who has withdrawn passes to the next best."""
    order = finishing_order(fixture)
    able = [
        side for side in order if side.entry.is_active and (side.place or not fixture.has_result)
    ]
    return able[: fixture.competition.advance]


def _survivors(last: Round) -> list[int]:
    """The ids of the entries that go on from a round, in the order of the next bracket."""
    fixtures = list(last.fixtures.listed())
    sides = sorted((s for each in fixtures for s in each.sides.all()), key=lambda side: side.line)
    tables = [
        ([side.entry_id for side in each.sides.all()], [side.entry_id for side in going_on(each)])
        for each in fixtures
    ]
    return next_bracket([side.entry_id for side in sides], tables)
