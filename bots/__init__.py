"""Computer players. A game's own bots are the `BOTS` of the package here that has its name."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from bots.policy import Bot, at_random, stepwise
from engine import Move, SetupError, State
from games import get_game

__all__ = ["LEVELS", "check_level", "levels", "plan"]

LEVELS = ("random", "easy", "medium", "hard")


def levels(game_name: str) -> tuple[str, ...]:
    """The levels that this game has, weakest first."""
    return tuple(level for level in LEVELS if level in _bots(game_name))


def check_level(game_name: str, level: str) -> None:
    """Raise SetupError unless the game has this level."""
    if level not in levels(game_name):
        known = ", ".join(levels(game_name))
        raise SetupError(f"There is no bot called {level!r}. There are: {known}.")


def plan(game_name: str, level: str, state: State, seat: int, seed: int) -> list[Move]:
    """The seat's next moves: at least one if it is waited for. The same seed gives the same plan.

    Play them in order while they stay legal, stop at a barrier, and ask again. When its turn
    is over and it still has legal moves, ask until the plan is empty: it may play out of turn.
    The bot is handed only a sample of `state`, which is left as it was.
    """
    check_level(game_name, level)
    rng = Random(seed)
    return _bots(game_name)[level](state.sample(seat, rng.getrandbits(128)), seat, rng)


@cache
def _bots(game_name: str) -> Mapping[str, Bot[Any]]:
    package = f"{__name__}.{get_game(game_name).name}"
    own = import_module(package).BOTS if find_spec(package) else {}
    return {"random": stepwise(at_random), **own}
