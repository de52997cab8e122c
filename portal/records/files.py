"""A record as a JSON file that stands alone, and the check of such a file by replay."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from engine import Edition, EditionError, IllegalMove, Result, SetupError, State
from engine.chance import seed_hash
from engine.results import places_by
from games import AnyGame, get_game
from portal.records.models import Record, Replay
from portal.records.replays import unpack_moves
from portal.refusals import Refusal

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


def record_file(record: Record) -> RecordFile:
    """While a record is hidden, its file has neither seed nor moves."""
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
    )


def read_record_file(text: str) -> RecordFile:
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
    """Where the file differs from a replay of its moves. Refuses one that cannot be replayed."""
    game = get_game(file.game)
    if file.rules_version is None or file.edition is None:
        raise Refusal(
            "This game cannot be replayed: it was not played out on the site under one version "
            "of the rules."
        )
    if file.rules_version != game.rules_version:
        raise Refusal(
            f"This game was played under version {file.rules_version} of the rules, and this "
            f"Rosarium has version {game.rules_version}."
        )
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
    return [*faults, *_replay_faults(file, game, edition, seed)]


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
    # Leavers come last, in an order that the moves do not show.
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
