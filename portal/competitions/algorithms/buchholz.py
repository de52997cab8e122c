"""Buchholz and Sonneborn-Berger, the tiebreaks that add up the points of a player's rivals.

They follow FIDE's tie-break regulations of 2023 (C.07). At a larger table each game counts the
mean of its rivals, so that a short table costs nothing, and a draw is a tie of the whole table.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from portal.competitions.algorithms.scoring import Finish, RoundResults, Scoring

LOSS, DRAW, WIN = 0, 1, 2
"""Results, in half points."""


class Unplayed(Enum):
    """How byes and games that were never begun count."""

    SWISS = auto()
    """Article 16: see `_adjusted_points` and `_swiss_meetings`."""
    AS_PLAYED = auto()
    """Article 15.2, for pairings that are fixed in advance: a forfeit is a game like any other."""
    LEGACY = auto()
    """As release 0.1.0 did: the same, but a forfeit adds nothing to the forfeiter's figures."""


class Meeting(NamedTuple):
    """A player's result against one of the `rivals` in a game. A `rival` of None is a dummy."""

    player: int
    rival: int | None
    result: int
    rivals: int


class Figures(NamedTuple):
    buchholz: Fraction = Fraction(0)
    sonneborn_berger: Fraction = Fraction(0)


def opposition(
    points: Mapping[int, Fraction],
    rounds: Sequence[RoundResults],
    scoring: Scoring,
    unplayed: Unplayed,
) -> dict[int, Figures]:
    """Both figures for each player, given everyone's points."""
    if unplayed is Unplayed.SWISS:
        strength = _adjusted_points(points, rounds, scoring)
        meetings = _swiss_meetings(set(points), rounds, scoring)
    else:
        strength = points
        meetings = _fixed_meetings(rounds, with_forfeits=unplayed is Unplayed.AS_PLAYED)
    figures = dict.fromkeys(points, Figures())
    for (player, rival, result, rivals), times in Counter(meetings).items():
        worth = (points[player] if rival is None else strength[rival]) * Fraction(times, rivals)
        buchholz, sonneborn_berger = figures[player]
        figures[player] = Figures(buchholz + worth, sonneborn_berger + worth * result / WIN)
    return figures


def _adjusted_points(
    points: Mapping[int, Fraction], rounds: Sequence[RoundResults], scoring: Scoring
) -> Mapping[int, Fraction]:
    """What each player is worth to their rivals (16.3).

    The rounds after the last one that they came to count as draws, so that it costs a player
    little to have met someone who then left. Rounds missed before that count as they scored.
    """
    missed = dict.fromkeys(points, 0)
    for round in rounds:
        finishes = [finish for game in round.games for finish in game]
        for player in missed if round.is_over else (finish.player for finish in finishes):
            missed[player] += 1
        came = [finish.player for finish in finishes if finish.played or not finish.forfeit]
        missed.update(dict.fromkeys([*came, *round.byes], 0))
    draw = scoring.for_draw
    return {player: points[player] + draw * missed[player] for player in points}


def _swiss_meetings(
    players: set[int], rounds: Sequence[RoundResults], scoring: Scoring
) -> Iterator[Meeting]:
    """Wherever two did not really play, each meets a dummy with their own points (16.4)."""
    bye_result = _result_of_bye(scoring)
    for round in rounds:
        for game in round.games:
            for own, other in permutations(game, 2):
                rival = other.player if own.played and other.played else None
                yield Meeting(own.player, rival, _result(own, other), len(game) - 1)
        for player in round.byes:
            yield Meeting(player, None, bye_result, 1)
        if round.is_over:
            seated = (finish.player for game in round.games for finish in game)
            for player in players.difference(seated, round.byes):
                yield Meeting(player, None, LOSS, 1)


def _fixed_meetings(rounds: Sequence[RoundResults], *, with_forfeits: bool) -> Iterator[Meeting]:
    for game in (game for round in rounds for game in round.games):
        for own, other in permutations(game, 2):
            if with_forfeits or not own.forfeit:
                yield Meeting(own.player, other.player, _result(own, other), len(game) - 1)


def _result(own: Finish, other: Finish) -> int:
    if own.forfeit or other.forfeit:
        return LOSS if own.forfeit else WIN
    return WIN if own.place < other.place else DRAW if own.place == other.place else LOSS


def _result_of_bye(scoring: Scoring) -> int:
    """A win if it earns what first place does, a loss if no more than last, or else a draw."""
    if scoring.bye >= scoring.full[0]:
        return WIN
    return LOSS if scoring.bye <= scoring.full[-1] else DRAW
