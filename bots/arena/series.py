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
from bots.arena.bars import check_bar
from bots.arena.journal import Journal
from bots.playing import follow, play_out
from engine import Edition, Move, Result, SetupError, State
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
    offered: tuple[str, ...] = ()
    """The subjects of all moves that were legal at some point, made or not."""


@dataclass(frozen=True)
class Series:
    game: str
    bots: tuple[str, ...]
    seed: int
    edition: Edition[Any]
    options: tuple[str, ...] = ()
    duplicate: bool = False
    """Whether each deal is played once from every seat, which cancels much of its luck."""
    barred: tuple[str, ...] = ()
    """Moves that the first bot avoids, each by the first words of its id: "skill bouquet"."""

    def __post_init__(self) -> None:
        for level in self.bots:
            check_level(self.game, level)
        get_game(self.game).check_setup(len(self.bots), dict.fromkeys(self.options, True))
        if not 0 <= self.seed < SEED_LIMIT:
            raise SetupError("A seed is a whole number from 0 to 2**128 - 1.")
        for words in self.barred:
            check_bar(self.game, self.edition, words)

    def seat_of(self, bot: int, number: int) -> int:
        """Each bot moves on one seat from game to game."""
        return (bot + number) % len(self.bots)

    def deal_of(self, number: int) -> int:
        return number // len(self.bots) if self.duplicate else number

    def heading(self) -> dict[str, Any]:
        # Left out when unused, so that a journal from before they existed still resumes.
        variations = {"duplicate": self.duplicate, "barred": sorted(self.barred)}
        return {
            "game": self.game,
            "rules_version": get_game(self.game).rules_version,
            "edition": self.edition.id,
            "options": sorted(self.options),
            "seed": self.seed,
            **{key: value for key, value in variations.items() if value},
        }

    def play(self, number: int) -> Outcome:
        state = get_game(self.game).new(
            len(self.bots),
            derive_seed(self.seed, f"game/{self.deal_of(number)}"),
            options=dict.fromkeys(self.options, True),
            edition=self.edition,
        )
        levels = {self.seat_of(bot, number): level for bot, level in enumerate(self.bots)}
        rng = Random(derive_seed(self.seed, f"bots/{number}"))
        moves: Counter[str] = Counter()
        subjects: Counter[str] = Counter()
        offered: set[Move] = set()

        def plan_for(seat: int) -> list[Move]:
            barred = self.barred if seat == self.seat_of(0, number) else ()
            planned = plan(self.game, levels[seat], state, seat, rng.getrandbits(64), barred=barred)
            offered.update(_legal_along(state.copy(), seat, planned))
            return planned

        for move in play_out(state, plan_for):
            moves[move.kind] += 1
            if subject := _subject(move):
                subjects[subject] += 1
        result = state.result()
        assert result is not None
        on_offer = tuple(sorted(filter(None, set(map(_subject, offered)))))
        return Outcome(number, result, dict(moves), dict(subjects), on_offer)


def _subject(move: Move) -> str | None:
    return next((f"{move.kind} {arg}" for arg in move.args if isinstance(arg, str)), None)


def _legal_along(state: State, seat: int, planned: Sequence[Move]) -> Iterator[Move]:
    """Play a plan as far as it will be followed, giving the legal moves before each step."""
    barriers = state.barriers
    for move in planned:
        yield from state.legal_moves(seat)
        if not follow(state, seat, [move]) or state.barriers > barriers:
            return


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
