"""Plays random and easy games of Rosalie, and checks that they reach every move and ability.

python -m benchmarks.rosalie_soak [--random 2000] [--easy 200] [--erratic 400]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from typing import Any
from unittest.mock import patch

from tqdm import trange

import bots
from bots.policy import Policy, at_random
from engine import Move
from games.rosalie import GAME
from games.rosalie.ability import Ability
from games.rosalie.characters import ABILITIES
from games.rosalie.rules.steps import EFFECTS
from games.rosalie.skills import SKILLS
from games.rosalie.state import RosalieState
from tests.games.random_play import LONGEST_GAME
from tests.games.rosalie.pieces import check_pieces

POWERS = ABILITIES | SKILLS
QUESTIONS = ("can_use", "worth_asking")


@contextmanager
def noting_hooks(called: set[str]) -> Iterator[None]:
    """Note each hook of an ability's own as it is called."""

    def noting(name: str, hook: Any) -> Any:
        def noted(*args: Any) -> Any:
            called.add(name)
            return hook(*args)

        return noted

    with ExitStack() as stack:
        for ability, hook in own_hooks():
            noted = noting(f"{ability.id}.{hook}", getattr(ability, hook))
            stack.enter_context(patch.object(ability, hook, noted))
        yield


def own_hooks() -> list[tuple[Ability, str]]:
    return [
        (ability, name)
        for ability in POWERS.values()
        for name, default in vars(Ability).items()
        if callable(default)
        and name not in QUESTIONS
        and getattr(type(ability), name) is not default
    ]


def easy(state: RosalieState, seat: int, rng: Random) -> Move:
    return bots.plan(GAME.name, "easy", state, seat, rng.getrandbits(64))[0]


def erratic(state: RosalieState, seat: int, rng: Random) -> Move:
    """Easy, with one move in four at random: it reaches effects that neither does alone."""
    return (at_random if rng.random() < 1 / 4 else easy)(state, seat, rng)


def soak(policy: Policy[RosalieState], games: int, kinds: Counter[str], held: Counter[str]) -> int:
    """Play games over every seat count, and give the number of decisions."""
    before = kinds.total()
    for seed in trange(games, disable=None):
        state, rng = GAME.new(seed % 4 + 1, seed), Random(seed)
        for _ in range(LONGEST_GAME):
            if not (waiting := state.to_act()):
                break
            seat = rng.choice(waiting)
            move = policy(state, seat, rng)
            kinds[move.kind] += 1
            turn = state.turn
            state.apply(seat, move)
            if state.turn != turn:
                check_pieces(state)
        assert state.result(), f"The game with seed {seed} did not end."
        held.update(ability.id for estate in state.table.estates for ability in estate.abilities)
    return kinds.total() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--random", type=int, default=2000)
    parser.add_argument("--easy", type=int, default=200)
    parser.add_argument("--erratic", type=int, default=400)
    arguments = parser.parse_args()
    kinds: Counter[str] = Counter()
    held: Counter[str] = Counter()
    called: set[str] = set()
    with noting_hooks(called):
        for name, policy in (("random", at_random), ("easy", easy), ("erratic", erratic)):
            games = getattr(arguments, name)
            decisions = soak(policy, games, kinds, held)
            print(f"{games:,} {name} games ended without a fault, in {decisions:,} decisions.")
    hooks = [f"{ability.id}.{hook}" for ability, hook in own_hooks()]
    missed = False
    for what, wanted, seen in (
        ("kinds of move played", EFFECTS, kinds),
        ("abilities and skills active", POWERS, held),
        ("of their hooks called", hooks, called),
    ):
        missing = [name for name in wanted if name not in seen]
        missed = missed or bool(missing)
        print(f"{len(wanted) - len(missing)} of {len(wanted)} {what}.", *missing)
    for what, counts in (("moves", kinds), ("abilities", held)):
        print(f"Rarest {what}:", ", ".join(f"{name} {n}" for name, n in counts.most_common()[-5:]))
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
