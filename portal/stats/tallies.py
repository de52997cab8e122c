"""What each game adds to the tallies."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, islice
from typing import Any

from portal.stats.counts import WHOLE, Counts, Figures, Meetings, add, pack, summed
from portal.stats.models import Appearance, Career, Company, Mastery, Rivalry, Slice, Tally
from portal.stats.periods import periods_of

TALLIES: tuple[type[Tally], ...] = (Slice, Career, Rivalry, Mastery)
BATCH = 900


class Changes:
    """Gathers games to add and to take off, so that each tally is read and written once."""

    def __init__(self) -> None:
        self._sums: dict[type[Tally], dict[tuple[Any, ...], Counts]] = {
            model: defaultdict(dict) for model in TALLIES
        }

    def count(self, table: Sequence[Appearance], sign: int) -> None:
        """Add the seats of one game, or with a sign of -1 take them off."""
        winners = sum(seat.place == 1 for seat in table)
        for seat in table:
            share = WHOLE // winners if seat.place == 1 else 0
            figures = Figures.of_seat(seat.seats, share, seat.score, seat.chance)
            self._note(Career, _career_counts(seat, figures), sign, seat)
            if not seat.left and not seat.private:
                self._count_in_public(seat, figures, table, sign)
        # A bot may hold several seats. It is one rival, placed as its best seat is.
        places = {seat.player_id: seat.place for seat in sorted(table, key=lambda s: -s.place)}
        for first, second in combinations(sorted(places), 2):
            counts: Counts = {"all": Meetings.of_game(places[first], places[second])}
            self._note(Rivalry, counts, sign, table[0], first_id=first, second_id=second)

    def save(self) -> None:
        for model, sums in self._sums.items():
            rows = iter(sums.items())
            while batch := dict(islice(rows, BATCH)):
                _save(model, batch)

    def _count_in_public(
        self, seat: Appearance, figures: Figures, table: Sequence[Appearance], sign: int
    ) -> None:
        counts = _slice_counts(seat, figures, table)
        is_bot = seat.company == Company.BOT
        for club_id in {seat.club_id, None} if seat.site_wide else {seat.club_id}:
            for period in periods_of(seat.played_at):
                self._note(Slice, counts, sign, seat, club_id=club_id, period=period)
            if seat.character and figures.contests:
                self._note(Mastery, {"all": figures}, sign, seat, club_id=club_id, is_bot=is_bot)

    def _note(
        self, model: type[Tally], counts: Counts, sign: int, seat: Appearance, **given: Any
    ) -> None:
        axes = tuple(given[name] if name in given else getattr(seat, name) for name in model.AXES)
        add(self._sums[model][axes], counts, sign)


def _shared_counts(seat: Appearance, figures: Figures) -> Counts:
    counts: Counts = {"all": figures}
    if seat.character:
        counts[f"character:{seat.character}"] = figures
    for category, points in seat.breakdown.items():
        counts[f"category:{category}"] = [points]
    if seat.breakdown:
        # Results from over the table have no categories or traits, and must not dilute them.
        counts["detailed"] = counts[f"detailed:{seat.character}"] = [1]
    return counts


def _career_counts(seat: Appearance, figures: Figures) -> Counts:
    return _shared_counts(seat, figures) | {f"place:{seat.place}": [1], "left": [int(seat.left)]}


def _slice_counts(seat: Appearance, figures: Figures, table: Sequence[Appearance]) -> Counts:
    counts = _shared_counts(seat, figures)
    for trait in seat.traits.split():
        counts[f"trait:{trait}"] = figures
    if seat.position is not None:
        counts[f"position:{seat.seats}:{seat.position}"] = figures
    for rival in table:
        if seat.character and rival.character and rival.character != seat.character:
            key = f"versus:{seat.character}:{rival.character}"
            counts[key] = Meetings.of_game(seat.place, rival.place)
    return counts


def _save(model: type[Tally], changes: dict[tuple[Any, ...], Counts]) -> None:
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
