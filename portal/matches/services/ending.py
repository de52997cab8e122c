"""Ends a match, and writes its record. Call these within `locked`."""

from collections.abc import Sequence

import msgspec

from engine import Result
from engine.results import places_by
from portal.matches.models import Match, Seat
from portal.matches.queries import read_all_steps
from portal.matches.runtime import LiveMatch
from portal.matches.services.reminders import announce_result
from portal.records.models import Placing, Record, Replay
from portal.records.replays import ReplayFrame, pack_replay
from portal.records.services import RecordDraft, create_records

COPIED_TO_RECORD = [
    "game",
    "edition_id",
    "options",
    "seed",
    "club_id",
    "rated",
    "private",
    "club_only",
    "coached",
    "retried",
]


def finish(table: LiveMatch, result: Result) -> None:
    """End a game that was played to its end."""
    placings = [Placing.from_result(result, seat.number) for seat in table.seats]
    _write_record(table, placings, Record.Source.ONLINE, table.match.rules_version)


def finish_deserted(table: LiveMatch) -> None:
    """End a game that all but one player have left. That player wins."""
    source = Record.Source.FORFEIT if table.match.club_only else Record.Source.ONLINE
    finish_with_places(table, [1] * len(table.seats), source)


def finish_with_places(table: LiveMatch, places: Sequence[int], source: str) -> None:
    """End a game that was not played out. It has no scores, and cannot be checked by replay."""
    placings = [Placing(seat=number, place=place) for number, place in enumerate(places)]
    _write_record(table, placings, source, None)


def abort(table: LiveMatch, reason: str) -> None:
    """End without a record."""
    table.announce(reason)
    table.match.status = Match.Status.ABORTED


def _write_record(
    table: LiveMatch, placings: list[Placing], source: str, rules: int | None
) -> None:
    match = table.match
    pairs = list(zip(table.seats, placings, strict=True))
    places = places_by([_rank_key(seat, placing.place) for seat, placing in pairs])
    for (seat, placing), place in zip(pairs, places, strict=True):
        assert seat.player is not None
        placing.player, placing.place = seat.player, place
        placing.left, placing.substitute = seat.left_at is not None, seat.substitute
        placing.departure = seat.departure if placing.left else ""
    record = Record(source=source, rules_version=rules, hidden_until=match.hidden_until)
    for name in COPIED_TO_RECORD:
        setattr(record, name, getattr(match, name))
    table.save()
    create_records([RecordDraft(record, placings, _replay(match))])
    match.record, match.status, match.checkpoint = record, Match.Status.FINISHED, ""
    match.rated, table.changed = record.rated, True
    announce_result(table)


def _rank_key(seat: Seat, place: int) -> tuple[bool, float]:
    """A sort key, higher for better. Players who left come last, the earliest lowest."""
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
