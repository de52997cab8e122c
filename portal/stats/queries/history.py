"""Loads what the game history shows about each seat."""

from collections.abc import Iterable
from dataclasses import dataclass

from portal.accounts.models import Player
from portal.records.models import Placing, Record
from portal.stats.models import Appearance


@dataclass(frozen=True, slots=True)
class HistoryRow:
    """One seat of one game, with its record, its player and their opponents."""

    seat: Appearance
    record: Record
    player: Player
    rivals: list[Player]

    @property
    def character(self) -> str | None:
        return self.seat.character or None

    @property
    def place(self) -> int | None:
        """None in a solo game."""
        return self.seat.place if self.rivals else None


def history_rows(seats: Iterable[Appearance]) -> list[HistoryRow]:
    """Load the seats' records and players.

    Seats of a deleted record, which remain until its recount, are skipped.
    """
    seats = list(seats)
    ids = {seat.record_id for seat in seats}
    records = Record.objects.only("public_id", "game", "played_at", "source").in_bulk(ids)
    tables: dict[int, dict[int, Player]] = {pk: {} for pk in ids}
    placings = Placing.objects.filter(record__in=ids).select_related("player__user")
    for placing in placings.defer("breakdown", "traits", "progress"):
        tables[placing.record_id][placing.seat] = placing.player
    return [
        HistoryRow(
            seat,
            records[seat.record_id],
            table[seat.seat],
            [p for n, p in table.items() if n != seat.seat],
        )
        for seat in seats
        if seat.record_id in records and seat.seat in (table := tables[seat.record_id])
    ]
