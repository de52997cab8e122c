"""Exports a record as a self-contained JSON file, and verifies such a file by replaying it."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from engine import Edition, EditionError, IllegalMove, Result, SetupError, State
from engine.chance import seed_hash
from engine.results import places_by
from games import AnyGame, get_game
from portal.core.exceptions import Refusal
from portal.records.models import Record, Replay
from portal.records.replays import unpack_moves

FORMAT = "rosarium-record"
VERSION = 1


class SeatEntry(msgspec.Struct):
    player: str
    place: int
    score: int | None
    character: str | None
    breakdown: dict[str, int]
    left: bool


class EditionEntry(msgspec.Struct):
    id: str
    text: str


class Heading(msgspec.Struct):
    """The fields that are checked first, to tell whether the rest of a file can be read."""

    format: str
    version: int


class RecordFile(Heading):
    id: str
    game: str
    source: str
    played_at: dt.datetime
    voided: bool
    seats: list[SeatEntry]
    options: dict[str, bool]
    rules_version: int | None
    seed_hash: str | None
    seed: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-fA-F]{32}\Z")] | None
    moves: list[tuple[int, str]] | None
    edition: EditionEntry | None
    coached: bool = False
    retried: bool = False


def export_record(record: Record) -> RecordFile:
    """Build a record's file. The seed and moves are left out while the record is hidden."""
    replay = None if record.is_hidden else Replay.objects.filter(record=record).first()
    seats = [
        SeatEntry(p.player.name, p.place, p.score, p.character or None, p.breakdown, p.left)
        for p in record.placings.select_related("player")
    ]
    return RecordFile(
        format=FORMAT,
        version=VERSION,
        id=record.public_id,
        game=record.game,
        source=record.source,
        played_at=record.played_at,
        voided=record.voided,
        seats=seats,
        options=record.options,
        rules_version=record.rules_version,
        seed_hash=record.seed_hash,
        seed=record.revealed_seed,
        moves=unpack_moves(replay) if replay else None,
        edition=EditionEntry(record.edition.id, record.edition.text) if record.edition else None,
        coached=record.coached,
        retried=record.retried,
    )


def read_record_file(text: str) -> RecordFile:
    """Parse an exported record. Raises Refusal if it is not one, is damaged or is too new."""
    try:
        heading = msgspec.json.decode(text, type=Heading, strict=False)
        if heading.format != FORMAT:
            raise Refusal("This is not a record from Rosarium.")
        if heading.version > VERSION:
            raise Refusal("This record was exported by a newer version of Rosarium.")
        return msgspec.json.decode(text, type=RecordFile, strict=False)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not a record from Rosarium, or it is damaged: {error}.") from None


def verify(file: RecordFile) -> list[str]:
    """Replay a file's moves, and list each way in which the file differs from the replay.

    Raises Refusal if the file cannot be replayed.
    """
    game = get_game(file.game)
    if file.rules_version is None or file.edition is None:
        raise Refusal(
            "This game cannot be replayed: it was not played out on the site under one version "
            "of the rules."
        )
    another_version = Refusal(
        f"This game was played under version {file.rules_version} of the rules, and this "
        f"Rosarium has version {game.rules_version}."
    )
    if not 1 <= file.rules_version <= game.rules_version:
        raise another_version
    if file.seed is None or file.moves is None:
        raise Refusal("This game's seed was still secret when it was exported. Export it again.")
    seed, faults = int(file.seed, 16), []
    if seed_hash(seed) != (file.seed_hash or "").lower():
        faults.append("seed: it does not match the hash that was shown before the game")
    try:
        edition = game.read_edition(file.edition.text)
    except EditionError as error:
        return [*faults, *(f"edition.{fault}" for fault in error.faults)]
    if edition.id != file.edition.id:
        faults.append(f"edition: its values are those of {edition.id}, not of {file.edition.id}")
    replayed = list(_replay_faults(file, game, edition, seed))
    # Most games replay the same under newer rules. If this one does not, the change of rules
    # may be the cause, so it is not reported as a mismatch.
    if replayed and file.rules_version < game.rules_version:
        raise another_version
    return [*faults, *replayed]


def _replay_faults(
    file: RecordFile, game: AnyGame, edition: Edition[Any], seed: int
) -> Iterator[str]:
    try:
        state: State = game.new(len(file.seats), seed, options=file.options, edition=edition)
    except SetupError as error:
        yield f"set-up: {error}"
        return
    for number, (seat, move) in enumerate(file.moves or ()):
        try:
            state.apply(seat, move)
        except IllegalMove as error:
            yield f"moves.{number}: seat {seat} cannot play {move[:80]!r}. {error}"
            return
    if result := state.result():
        yield from _result_faults(file.seats, result)
    else:
        yield "moves: the game is not over after the last of them"


def _result_faults(seats: list[SeatEntry], result: Result) -> Iterator[str]:
    # Players who left come last. The moves do not show their order, so the file's is trusted.
    places = places_by(
        [
            (False, -seat.place) if seat.left else (True, -place)
            for seat, place in zip(seats, result.places, strict=True)
        ]
    )
    for number, seat in enumerate(seats):
        replayed = {
            "place": places[number],
            "score": result.scores[number],
            "character": result.characters[number],
            "breakdown": dict(result.breakdown[number]),
        }
        for key, value in replayed.items():
            if (stated := getattr(seat, key)) != value:
                yield f"seats.{number}.{key}: the file has {stated!r}, the replay gives {value!r}"
