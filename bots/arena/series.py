"""A series of games between bots. Its seed decides every game, however many processes play."""

import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

from bots import check_level, plan
from bots.arena.journal import Journal
from bots.playing import play_out
from engine import Edition, Move, Result, SetupError
from engine.chance import SEED_LIMIT, derive_seed
from games import get_game


@dataclass(frozen=True)
class Outcome:
    number: int
    result: Result
    moves: dict[str, int]
    """How often each kind of move was made."""
    subjects: dict[str, int]
    """The same, by kind and the first thing that the move names: "plant poppy"."""


@dataclass(frozen=True)
class Series:
    game: str
    bots: tuple[str, ...]
    seed: int
    edition: Edition[Any]
    options: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for level in self.bots:
            check_level(self.game, level)
        get_game(self.game).check_setup(len(self.bots), dict.fromkeys(self.options, True))
        if not 0 <= self.seed < SEED_LIMIT:
            raise SetupError("A seed is a whole number from 0 to 2**128 - 1.")

    def seat_of(self, bot: int, number: int) -> int:
        """Each bot moves on one seat from game to game."""
        return (bot + number) % len(self.bots)

    def heading(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "rules_version": get_game(self.game).rules_version,
            "edition": self.edition.id,
            "options": sorted(self.options),
            "seed": self.seed,
        }

    def play(self, number: int) -> Outcome:
        state = get_game(self.game).new(
            len(self.bots),
            derive_seed(self.seed, f"game/{number}"),
            options=dict.fromkeys(self.options, True),
            edition=self.edition,
        )
        levels = {self.seat_of(bot, number): level for bot, level in enumerate(self.bots)}
        rng = Random(derive_seed(self.seed, f"bots/{number}"))
        moves: Counter[str] = Counter()
        subjects: Counter[str] = Counter()

        def plan_for(seat: int) -> list[Move]:
            return plan(self.game, levels[seat], state, seat, rng.getrandbits(64))

        for move in play_out(state, plan_for):
            moves[move.kind] += 1
            if names := [arg for arg in move.args if isinstance(arg, str)]:
                subjects[f"{move.kind} {names[0]}"] += 1
        result = state.result()
        assert result is not None
        return Outcome(number, result, dict(moves), dict(subjects))


def play_series(
    series: Series, games: int, jobs: int = 1, journal_file: Path | None = None
) -> Iterator[Outcome]:
    """The first `games` outcomes. Those in the journal are not played again; the rest join it."""
    journal = Journal(journal_file, series.heading() | {"bots": list(series.bots)}, Outcome)
    known = {outcome.number: outcome for outcome in journal.open() if outcome.number < games}
    yield from known.values()
    for outcome in _play(series, [number for number in range(games) if number not in known], jobs):
        journal.add(outcome)
        yield outcome


def _play(series: Series, numbers: Sequence[int], jobs: int) -> Iterator[Outcome]:
    jobs = min(jobs, len(numbers))
    if jobs <= 1:
        yield from map(series.play, numbers)
        return
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (series,))
    try:
        yield from pool.map(_play_in_worker, numbers)
    finally:
        pool.shutdown(cancel_futures=True)


# Sent once to each worker, since the games cache their look-up tables by edition object.
_worker_series: Series


def _start_worker(series: Series) -> None:
    global _worker_series
    _worker_series = series
    # Ctrl-C is for the parent, which stops the workers without a traceback from each.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_in_worker(number: int) -> Outcome:
    return _worker_series.play(number)
