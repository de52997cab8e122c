"""The house club's name, and the competitions that it starts with. Staff can change them later."""

from collections.abc import Iterator
from typing import Any

from games import AnyGame, all_games
from portal.competitions.durations import DAY
from portal.matches.time_controls import CLOCK_PRESETS

NAME = "House club"
DESCRIPTION = "The site's own club. Anyone may join, and its competitions run by themselves."

HEAD_TO_HEAD = {"seats": 2, "clock": CLOCK_PRESETS["days"]}
"""Tables of two, played turn by turn, so that a small site fills them and nobody need be online."""
LEAGUE = {"division_size": 5, "promoted": 1, "quorum": 4, "season_break": 3 * DAY}
WEEKLY_DEAL = {"round_count": 6, "dropped": 1, "round_length": 7 * DAY, "quorum": 1}


def programme() -> Iterator[dict[str, Any]]:
    """The settings of each competition."""
    for game in all_games():
        if 1 in game.seat_counts:
            yield _settings(game, "duplicate", "weekly deal") | WEEKLY_DEAL
        yield _settings(game, "ladder", "ladder") | HEAD_TO_HEAD
        yield _settings(game, "league", "league") | HEAD_TO_HEAD | LEAGUE


def _settings(game: AnyGame, kind: str, noun: str) -> dict[str, Any]:
    return {"kind": kind, "game": game.name, "name": f"{game.title} {noun}"}
