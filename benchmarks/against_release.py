"""Compares Rosalie's bots with those of release 0.1.0, which it takes from the Git history.

    python -m benchmarks.against_release solo medium --games 100 --seed 17000
    python -m benchmarks.against_release duel hard --games 40 --seed 18000

`solo` gives both bots the same deals. `duel` plays each two-seat deal from both seats.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory
from typing import TypeAlias

from tqdm import tqdm

import bots
from bots.playing import play_out
from bots.rosalie.editions import random_edition
from engine import Edition, Move, Result, State
from engine.intervals import wilson
from games.rosalie import GAME
from games.rosalie.edition import Values
from games.rosalie.rules.setup import RANDOM_CHARACTERS

RELEASE = "9836b92"
Plan: TypeAlias = Callable[[str, str, State, int, int], list[Move]]


@contextmanager
def released_plan() -> Iterator[Plan]:
    """The release's `bots.plan`, from a package of another name."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], encoding="utf-8")

    with TemporaryDirectory() as folder:
        for name in git("ls-tree", "-r", "--name-only", RELEASE, "bots").split():
            file, text = Path(folder, f"released_{name}"), git("show", f"{RELEASE}:{name}")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(re.sub(r"(?m)^from bots\b", "from released_bots", text), "utf-8")
        sys.path.append(folder)
        yield import_module("released_bots").plan


def play(plans: Sequence[Plan], level: str, edition: Edition[Values], seed: int) -> Result:
    state = GAME.new(len(plans), seed, options={RANDOM_CHARACTERS: True}, edition=edition)
    rng = Random(seed)
    list(play_out(state, lambda s: plans[s](GAME.name, level, state, s, rng.getrandbits(64))))
    result = state.result()
    assert result is not None
    return result


def mean_of(numbers: Sequence[int]) -> str:
    return f"{fmean(numbers):.1f} ± {1.96 * stdev(numbers) / len(numbers) ** 0.5:.1f}"


def solo(released: Plan, level: str, edition: Edition[Values], seeds: range) -> None:
    scores = {}
    for name, plan in (("present", bots.plan), ("release", released)):
        results = [play([plan], level, edition, seed) for seed in tqdm(seeds, disable=None)]
        own = scores[name] = [result.scores[0] for result in results]
        indebted = sum(result.breakdown[0]["debt"] <= -20 for result in results)
        print(f"{name}: mean {mean_of(own)}, median {median(own)}, Debt cost 20 VP in {indebted}")
    print("gain:", mean_of([new - old for new, old in zip(*scores.values(), strict=True)]))


def duel(released: Plan, level: str, edition: Edition[Values], seeds: range) -> None:
    wins, leads = 0, []
    for seed in seeds[: len(seeds) // 2]:
        for seat, plans in enumerate(([bots.plan, released], [released, bots.plan])):
            result = play(plans, level, edition, seed)
            wins += result.places[seat] == 1
            leads.append(result.scores[seat] - result.scores[1 - seat])
        low, high = wilson(wins, len(leads))
        print(f"won {wins} of {len(leads)} ({low:.0%} to {high:.0%}), lead {mean_of(leads)}")


def edition_named(name: str) -> Edition[Values]:
    if name.isdigit():
        return random_edition(int(name))
    return GAME.editions.get(name) or GAME.read_edition(Path(name).read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contest", choices=["solo", "duel"])
    parser.add_argument("level", choices=bots.levels(GAME.name))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the first deal; the rest follow it")
    parser.add_argument(
        "--edition",
        nargs="+",
        default=[GAME.edition.name],
        help="names of shipped editions, files, or numbers from which to draw random ones",
    )
    asked = parser.parse_args()
    contest = solo if asked.contest == "solo" else duel
    with released_plan() as released:
        for edition in map(edition_named, asked.edition):
            print(edition.id)
            contest(released, asked.level, edition, range(asked.seed, asked.seed + asked.games))


if __name__ == "__main__":
    main()
