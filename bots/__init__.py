"""Computer players. Each game's bots are the `BOTS` mapping in `bots.<game name>`."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from bots.barring import Barred
from bots.policy import Bot, at_random, stepwise
from engine import Move, SetupError, State
from games import get_game

__all__ = ["LEVELS", "check_level", "levels", "plan"]

LEVELS = ("random", "easy", "medium", "hard")
"""The names of all bot levels, weakest first. A game may offer only some."""

# A network's batches are too small to gain from threads, which would only crowd a server's cores.
# NumPy reads this when it is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def levels(game_name: str) -> tuple[str, ...]:
    """Return the levels that this game offers, weakest first."""
    return tuple(level for level in LEVELS if level in _bots(game_name))


def check_level(game_name: str, level: str) -> None:
    """Raise SetupError unless the game has this level."""
    if level not in levels(game_name):
        known = ", ".join(levels(game_name))
        raise SetupError(f"There is no bot called {level!r}. There are: {known}.")


def plan(
    game_name: str, level: str, state: State, seat: int, seed: int, *, barred: Iterable[str] = ()
) -> list[Move]:
    """Return the moves that the bot wants to make next. The same seed gives the same moves.

    There is at least one if the game is waiting for the seat. Apply them in order while they stay
    legal and until `state.barriers` changes, then call again. At the start of each turn, also call
    it for each of `state.off_turn_seats()` until it returns no moves, since that seat may play a
    card out of turn.

    The bot sees only `state.sample(seat, ...)`, and `state` is not changed. `barred` lists the
    first words of move ids that it should avoid, such as "sell" or "skill bouquet". Raises
    SetupError for an unknown game or level.
    """
    check_level(game_name, level)
    rng = Random(seed)
    sample = state.sample(seat, rng.getrandbits(128))
    return _bots(game_name)[level](sample, seat, rng, Barred(barred))


@cache
def _bots(game_name: str) -> Mapping[str, Bot[Any]]:
    package = f"{__name__}.{get_game(game_name).name}"
    own = import_module(package).BOTS if find_spec(package) else {}
    return {"random": stepwise(at_random), **own}
