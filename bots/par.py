"""Par: the points that a solo game has after each round, if it is on course for a rank.

`python -m bots.par GAME` plays the game's shipped editions, and rewrites `bots/GAME/par.json`.
"""

import argparse
import json
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import linear_regression
from typing import Any, TypeAlias

from bots import plan
from bots.playing import play_out
from engine import Edition
from engine.chance import derive_seed
from games import get_game

GAMES = 60
LEVELS = ("easy", "medium")
"""These play in turn, so that the final scores spread across the ranks."""
SEED = 1

Course: TypeAlias = list[int]
"""The points won in play by the end of each round of one game, and then its final score."""
Par: TypeAlias = dict[str, list[int]]
"""For each rank's title, the par at the end of each round."""


def play_course(game_name: str, edition: Edition[Any], number: int) -> Course:
    """Play one game of an edition's series. Its number decides the deal and the bot."""
    game, level = get_game(game_name), LEVELS[number % len(LEVELS)]
    seed, options = derive_seed(SEED, f"par/{number}"), dict.fromkeys(game.challenge_options, True)
    state = game.new(1, seed, options=options, edition=edition)

    def plan_for(seat: int) -> list[Any]:
        return plan(game_name, level, state, seat, derive_seed(seed, f"bot/{state.turn}"))

    for _ in play_out(state, plan_for):
        pass
    trace = state.trace(0)
    in_play = [(entry.round, entry.points) for entry in trace if entry.round is not None]
    rounds = range(1, state.round + 1)
    held = [sum(points for when, points in in_play if when <= round) for round in rounds]
    return [*held, sum(entry.points for entry in trace)]


def estimate(game_name: str, courses: Sequence[Course]) -> Par:
    """Fit each round's points to the final score with a line, and read it at each rank's score.

    A par is never below 0, nor below that of an earlier round or a lower rank.
    """
    *rounds, finals = zip(*courses, strict=True)
    lines = [_rising_line(finals, held) for held in rounds]
    return {
        rank.title: list(
            accumulate((max(0, round(base + slope * rank.minimum)) for slope, base in lines), max)
        )
        for rank in get_game(game_name).solo_ranks
        if rank.minimum is not None
    }


def _rising_line(finals: Sequence[int], held: Sequence[int]) -> tuple[float, float]:
    """The slope and intercept. Where more points do not go with a higher score, it is level."""
    if len(set(finals)) > 1 and (line := linear_regression(finals, held)).slope > 0:
        return line
    return 0, sum(held) / len(held)


@cache
def shipped(game_name: str) -> dict[str, Par]:
    """The par of the game's shipped editions, by edition id."""
    file = _file(game_name)
    return json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def _file(game_name: str) -> Path:
    return Path(__file__).parent / game_name / "par.json"


def main() -> None:
    parser = argparse.ArgumentParser(description="Work out the par of a game's shipped editions.")
    parser.add_argument("game")
    parser.add_argument("--all", action="store_true", help="also play those that have a par")
    arguments = parser.parse_args()
    try:
        game = get_game(arguments.game)
        game.check_setup(1, {})
    except ValueError as error:
        parser.error(str(error))
    known, pars = {} if arguments.all else shipped(game.name), {}
    for edition in game.editions.values():
        pars[edition.id] = known.get(edition.id) or estimate(
            game.name, [play_course(game.name, edition, number) for number in range(GAMES)]
        )
        print(edition.id, json.dumps(pars[edition.id]))
    lines = ",\n".join(f"  {json.dumps(id)}: {json.dumps(par)}" for id, par in pars.items())
    _file(game.name).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
