"""Packs a game's moves and frames as gzipped JSON, which can be served to a browser unchanged."""

import gzip
from collections.abc import Sequence
from typing import Any

import msgspec

from engine import frames
from portal.records.models import Replay


class ReplayFrame(msgspec.Struct):
    """One step of a replay: who moved, what changed in the view, and the lines of the log."""

    seat: int | None
    round: int
    changes: frames.Frame | msgspec.Raw
    events: list[str]


def pack_replay(moves: Sequence[tuple[int, str]], shown: Sequence[ReplayFrame]) -> Replay:
    return Replay(moves=_pack(moves), frames=_pack({"format": frames.FORMAT, "frames": shown}))


def unpack_moves(replay: Replay) -> list[tuple[int, str]]:
    return msgspec.json.decode(gzip.decompress(replay.moves), type=list[tuple[int, str]])


def _pack(value: Any) -> bytes:
    return gzip.compress(msgspec.json.encode(value), compresslevel=6, mtime=0)
