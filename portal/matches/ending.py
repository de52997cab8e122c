"""The end of a match, and the record that it leaves."""

from collections.abc import Sequence

import msgspec

from engine import Result
from engine.results import places_by
from portal.accounts.notices import notify
from portal.matches.models import Match, Seat
from portal.matches.reading import read_all_steps
from portal.matches.table import Table
from portal.matches.time_controls import ClockKind
from portal.records.keeping import Draft, keep_records
from portal.records.models import Placing, Record, Replay
from portal.records.replays import ReplayFrame, pack_replay

SHARED_FIELDS = ["game", "edition_id", "options", "seed", "club_id", "rated", "private"]


def finish(table: Table, result: Result) -> None:
    placings = [Placing.from_result(result, seat.number) for seat in table.seats]
    _record(table, placings, Record.Source.ONLINE, table.match.rules_version)


def finish_with_places(table: Table, places: Sequence[int]) -> None:
    """End a game that was not played out. It has no scores, and cannot be checked by replay."""
    placings = [Placing(seat=number, place=place) for number, place in enumerate(places)]
    _record(table, placings, Record.Source.ADJUDICATED, None)


def abort(table: Table, reason: str) -> None:
    """End without a record."""
    table.announce(reason)
    table.match.status = Match.Status.ABORTED


def _record(table: Table, placings: list[Placing], source: str, rules: int | None) -> None:
    match = table.match
    pairs = list(zip(table.seats, placings, strict=True))
    places = places_by([_standing(seat, placing.place) for seat, placing in pairs])
    for (seat, placing), place in zip(pairs, places, strict=True):
        assert seat.player is not None
        placing.player, placing.place = seat.player, place
        placing.left, placing.substitute = seat.left_at is not None, seat.substitute
    record = Record(source=source, rules_version=rules, hidden_until=match.hidden_until)
    for name in SHARED_FIELDS:
        setattr(record, name, getattr(match, name))
    table.store()
    keep_records([Draft(record, placings, _replay(match))])
    match.record, match.status, match.checkpoint = record, Match.Status.FINISHED, ""
    table.changed = True
    if match.clock_kind == ClockKind.DAYS and not match.arranged:
        text = f"Your game of {match.rules.title} has ended."
        notify([placing.player for placing in placings], text, record.get_absolute_url())


def _standing(seat: Seat, place: int) -> tuple[bool, float]:
    """Leavers come last, and the first to leave last of all."""
    return (True, -place) if seat.left_at is None else (False, seat.left_at.timestamp())


def _replay(match: Match) -> Replay:
    moves, frames = [], []
    for seat, move, round, events, frame in read_all_steps(match):
        if seat is not None:
            moves.append((seat, move))
        lines = [text for text, only in msgspec.json.decode(events) if only is None]
        # An announcement to one seat would leave an empty frame.
        if frame != "[]" or lines:
            frames.append(ReplayFrame(seat, round, msgspec.Raw(frame), lines))
    return pack_replay(moves, frames)
