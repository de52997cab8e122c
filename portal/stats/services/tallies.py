"""Adds games' counters to the stored tallies, or subtracts them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, groupby, islice
from operator import attrgetter
from typing import Any

from portal.listings.periods import periods_of
from portal.stats.arithmetic import ONE_WIN, Counts, Figures, Meetings, add, pack, summed
from portal.stats.counters import career_counts, slice_counts
from portal.stats.models import Appearance, Career, Company, Mastery, Rivalry, Scope, Slice, Tally

TALLIES: tuple[type[Tally], ...] = (Slice, Career, Rivalry, Mastery)
BATCH = 900


class TallyChanges:
    """Collects changes in memory, so that each tally is read and written only once."""

    def __init__(self) -> None:
        self._sums: dict[type[Tally], dict[tuple[Any, ...], Counts]] = {
            model: defaultdict(dict) for model in TALLIES
        }

    def count(self, seats: Sequence[Appearance], sign: int) -> None:
        """Add the seats of one game, or subtract them if `sign` is -1."""
        for _, table in groupby(seats, attrgetter("scope")):
            self._count_table(list(table), sign)

    def _count_table(self, table: Sequence[Appearance], sign: int) -> None:
        winners = sum(seat.place == 1 for seat in table)
        for seat in table:
            share = ONE_WIN // winners if seat.place == 1 else 0
            figures = Figures.of_seat(seat.seats, share, seat.score, seat.chance)
            self._add(Career, career_counts(seat, figures), sign, seat)
            if not seat.left and not seat.private:
                self._count_public_seat(seat, figures, table, sign)
        # A bot may hold several seats. It counts as one rival, with the place of its best seat.
        places = {seat.player_id: seat.place for seat in sorted(table, key=lambda s: -s.place)}
        for first, second in combinations(sorted(places), 2):
            counts: Counts = {"all": Meetings.of_game(places[first], places[second])}
            self._add(Rivalry, counts, sign, table[0], first_id=first, second_id=second)

    def save(self) -> None:
        for model, sums in self._sums.items():
            rows = iter(sums.items())
            while batch := dict(islice(rows, BATCH)):
                _save(model, batch)

    def _count_public_seat(
        self, seat: Appearance, figures: Figures, table: Sequence[Appearance], sign: int
    ) -> None:
        """Add a seat to the tallies that anyone may see, for the site and for its club."""
        counts = slice_counts(seat, figures, table)
        is_bot = seat.company == Company.BOT
        clubs: list[int | None] = [None] if seat.site_wide else []
        if seat.club_id and seat.scope != Scope.SITE:
            clubs.append(seat.club_id)
        for club_id in clubs:
            for period in periods_of(seat.played_at):
                self._add(Slice, counts, sign, seat, club_id=club_id, period=period)
            if seat.character and figures.contests:
                self._add(Mastery, {"all": figures}, sign, seat, club_id=club_id, is_bot=is_bot)

    def _add(
        self, model: type[Tally], counts: Counts, sign: int, seat: Appearance, **given: Any
    ) -> None:
        """Add counters to the tally whose axes match the seat. `given` overrides some axes."""
        axes = tuple(given[name] if name in given else getattr(seat, name) for name in model.AXES)
        add(self._sums[model][axes], counts, sign)


def _save(model: type[Tally], changes: dict[tuple[Any, ...], Counts]) -> None:
    """Apply the changes to the stored rows, and delete any row that has no games left."""
    tallies = model._default_manager
    keys = {axes: "|".join(map(str, axes)) for axes in changes}
    stored = dict(tallies.filter(pk__in=keys.values()).values_list("key", "counts"))
    kept, emptied = [], []
    for axes, counts in changes.items():
        key = keys[axes]
        if key in stored:
            add(counts, summed([stored[key]]))
        sums = {"games": counts["all"][0], "counts": pack(counts)}
        if model is Mastery:
            sums["merit"] = Figures.under(counts, "all").merit
        if not sums["games"]:
            emptied.append(key)
        elif sums["counts"] != stored.get(key):
            kept.append(model(key=key, **dict(zip(model.AXES, axes, strict=True)), **sums))
    tallies.bulk_create(
        kept, update_conflicts=True, unique_fields=["key"], update_fields=list(sums)
    )
    if emptied:
        tallies.filter(pk__in=emptied).delete()
