"""The games. Each is a package here whose `GAME` is its `engine.Game`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

from engine import Game, SetupError

__all__ = ["AnyGame", "all_games", "get_game"]

AnyGame: TypeAlias = Game[Any, Any]
"""A `Game` with any types of edition values and state."""


def get_game(name: str) -> AnyGame:
    """Return the game of this name. Raises SetupError if there is none."""
    if name not in _names():
        raise SetupError(f"There is no game called {name!r}. There are: {', '.join(_names())}.")
    return _import(name)


def all_games() -> list[AnyGame]:
    """Return every installed game."""
    return [get_game(name) for name in _names()]


@cache
def _import(name: str) -> AnyGame:
    game: AnyGame = import_module(f"{__name__}.{name}").GAME
    return game


@cache
def _names() -> list[str]:
    return sorted((found.name for found in pkgutil.iter_modules(__path__)), reverse=True)
