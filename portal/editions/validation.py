"""Checks an edition's file: first its values, then whole games played with them at random."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine import Edition, EditionError, State
from games import AnyGame, all_games
from portal.core.exceptions import Refusal
from portal.core.uploads import MEGABYTE, text_of

MAX_BYTES = MEGABYTE
GAMES = 24
LONGEST_GAME = 20_000
SHOWN_EVERY = 25
"""Putting a position into words costs far more than a move."""


@dataclass(frozen=True, slots=True)
class Verdict:
    edition: Edition[Any] | None
    """None if there are faults."""
    faults: list[str]
    """Each reads "file: key: cause"."""
    games: int = 0
    """How many were played to their end."""


def read_upload(game: AnyGame, content: bytes) -> Edition[Any]:
    """Decode an edition's file and check its values. Raises Refusal or EditionError."""
    # Text pasted from a web page brings code fences, and no-break spaces that nobody can see.
    text = re.sub(r"(?m)^```\w*$", "", text_of(content, MAX_BYTES).replace("\xa0", " "))
    try:
        return game.read_edition(text)
    except EditionError:
        for other in all_games():
            if other is not game and _is_edition_of(other, text):
                raise Refusal(f"This is an edition of {other.title}, not {game.title}.") from None
        raise


def _is_edition_of(game: AnyGame, text: str) -> bool:
    try:
        game.open_edition(text)
    except EditionError:
        return False
    return True


def check_edition(game: AnyGame, filename: str, content: bytes, games: int = GAMES) -> Verdict:
    try:
        edition = read_upload(game, content)
    except Refusal as error:
        return Verdict(None, [f"{filename}: {error}"])
    except EditionError as error:
        faults = [fault.removeprefix("file: ") for fault in error.faults]
        return Verdict(None, [f"{filename}: {fault}" for fault in faults])
    for seed, seats, options in _setups(game, games):
        try:
            problem = _play(game, edition, seed, seats, options)
        except Exception as error:  # Values that the rules did not foresee may break anything.
            problem = f"broke down with {error!r}"
        if problem:
            setup = ", ".join([f"{seats} at the table", f"seed {seed}", *options])
            return Verdict(None, [f"{filename}: a random game ({setup}) {problem}"], seed)
    return Verdict(edition, [], games)


def _setups(game: AnyGame, games: int) -> Iterator[tuple[int, int, dict[str, bool]]]:
    """Every seat count in turn, first with no option and then with each."""
    choices: list[dict[str, bool]] = [{}, *({option.id: True} for option in game.options)]
    for seed in range(games):
        lap, place = divmod(seed, len(game.seat_counts))
        yield seed, game.seat_counts[place], choices[lap % len(choices)]


def _play(
    game: AnyGame, edition: Edition[Any], seed: int, seats: int, options: dict[str, bool]
) -> str:
    """What went wrong, if anything."""
    rng = random.Random(seed)
    game.catalogue(edition)
    state: State = game.new(seats, seed, options=options, edition=edition)
    state.log = []
    for number in range(LONGEST_GAME):
        if not (waited_for := state.to_act()):
            return "" if state.result() else "stopped without a result"
        seat = rng.choice(waited_for)
        if not (moves := state.legal_moves(seat)):
            return f"left seat {seat} without a move in round {state.round}"
        if number % SHOWN_EVERY == 0:
            state.view(seat)
            state.guide(seat)
            game.load(state.dump(), edition=edition)
        state.apply(seat, rng.choice(moves))
    return f"had not ended after {LONGEST_GAME:,} moves"
