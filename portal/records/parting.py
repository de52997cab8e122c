"""Finds the turn at which two solo games of one deal went different ways."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import JSON, IllegalMove, State
from portal.records.editions import load_edition
from portal.records.models import Record, Replay
from portal.records.replays import unpack_moves

SEAT = 0


@dataclass(frozen=True, slots=True)
class Parting:
    at: int
    """How many moves of the first game came before the first one that differs."""
    round: int
    """0 during the set-up."""
    lines: tuple[list[str], list[str]]
    """The labels of each game's moves, from the first that differs to the end of that turn."""


@dataclass(frozen=True, slots=True)
class _Turn:
    at: int
    before: State
    moves: list[str]
    view_after: JSON


def parting(first: Record, second: Record) -> Parting | None:
    """The first turn after which the two positions differ. The order of its moves does not matter.

    None if there is no such turn, or if the games cannot be compared: they must be unsealed solo
    games of one deal, whose moves the present rules can replay that far.
    """
    if not _are_comparable(first, second):
        return None
    replays = Replay.objects.defer("frames").in_bulk([first.pk, second.pk])
    if len(replays) < 2:
        return None
    games = (_turns(record, replays[record.pk]) for record in (first, second))
    try:
        for one, other in zip(*games, strict=False):
            if one.moves != other.moves and one.view_after != other.view_after:
                shared = _shared_moves(one, other)
                lines = _labels(one)[shared:], _labels(other)[shared:]
                return Parting(one.at + shared, one.before.round, lines)
    except IllegalMove:
        return None
    return None


def _are_comparable(first: Record, second: Record) -> bool:
    deals = [(r.seed, r.edition_id, r.options, r.seat_count, r.is_hidden) for r in (first, second)]
    return deals[0] == deals[1] and bool(first.revealed_seed) and first.seat_count == 1


def _turns(record: Record, replay: Replay) -> Iterator[_Turn]:
    assert record.edition_id is not None
    edition = load_edition(record.edition_id)
    state = record.rules.new(1, int(record.seed, 16), options=record.options, edition=edition)
    moves = [move for _, move in unpack_moves(replay)]
    start, before = 0, state.copy()
    for made, move in enumerate(moves, 1):
        state.apply(SEAT, move)
        if state.turn != before.turn or made == len(moves):
            yield _Turn(start, before, moves[start:made], state.view(SEAT))
            start, before = made, state.copy()


def _shared_moves(one: _Turn, other: _Turn) -> int:
    pairs = list(zip(one.moves, other.moves, strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _labels(turn: _Turn) -> list[str]:
    state, labels = turn.before.copy(), []
    for move in turn.moves:
        offers = {offer.id: offer.label for offer in state.guide(SEAT).offers}
        labels.append(offers.get(move, move))
        state.apply(SEAT, move)
    return labels
