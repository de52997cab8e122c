"""Stores the source of every point in a finished game."""

import msgspec

from engine import IllegalMove, SetupError, State
from portal.learn.models import Ledger
from portal.records.editions import load_edition
from portal.records.models import Record, Replay
from portal.records.replays import unpack_moves


def write_ledger(record: Record, end: State | None) -> None:
    """Keep the trace of a game's last position. A game that was not played out has none."""
    seats = [end.trace(seat) for seat in range(end.seats)] if end and end.result() else []
    Ledger.objects.get_or_create(record=record, defaults={"seats": msgspec.to_builtins(seats)})


def trace_by_replay(record_id: int) -> None:
    """Write the ledger of a record that was stored without one, if it replays to its result."""
    replay = Replay.objects.filter(record=record_id).select_related("record").first()
    if replay and not Ledger.objects.filter(record=record_id).exists():
        write_ledger(replay.record, _replayed(replay))


def _replayed(replay: Replay) -> State | None:
    record = replay.record
    if record.edition_id is None or not record.seed:
        return None
    edition, seed = load_edition(record.edition_id), int(record.seed, 16)
    try:
        state: State = record.rules.new(
            record.seat_count, seed, options=record.options, edition=edition
        )
        for seat, move in unpack_moves(replay):
            state.apply(seat, move)
    except (IllegalMove, SetupError):
        return None
    as_played = record.as_played or record.placings.values("breakdown")
    result = state.result()
    is_same = result and list(result.breakdown) == [each["breakdown"] for each in as_played]
    return state if is_same else None
