"""Matches the dates in a file with the times of games that were recorded over the table.

Such a game is stored with the moment of its entry, while a file gives the local day of play.
"""

import datetime as dt
from collections.abc import Hashable, Sequence

from portal.imports.services.similarity import GameSummary

FURTHEST_WEST, FURTHEST_EAST = dt.timedelta(hours=12), dt.timedelta(hours=14)
MORNING_AFTER = dt.timedelta(hours=24)


def possible_days(recorded_at: dt.datetime, *, scored: bool) -> list[dt.date]:
    """The days that a file may give for a game that was recorded then, the likeliest first.

    These are its dates around the world. Scores tell games apart well enough to allow the day
    before as well, for a game that was entered the next morning.
    """
    moment = recorded_at.astimezone(dt.UTC)
    earliest = moment - (MORNING_AFTER if scored else FURTHEST_WEST)
    return list(dict.fromkeys(each.date() for each in (moment, earliest, moment + FURTHEST_EAST)))


def align_days(held: Sequence[GameSummary], offered: Sequence[GameSummary]) -> None:
    """Date each held game to the day on which the file has its result, or else its players."""
    in_file = {(game.date, key) for game in offered for key in _keys(game)}
    for game in held:
        found = (day for key in _keys(game) for day in game.days if (day, key) in in_file)
        game.date = next(found, game.date)


def _keys(game: GameSummary) -> list[Hashable]:
    result = frozenset((seat.player, seat.place, seat.score) for seat in game.seats)
    is_scored = game.seats[0].score is not None
    return [result, frozenset(seat.player for seat in game.seats)] if is_scored else [result]
