"""Measures whether a review tells the truth.

    python -m benchmarks.review_truth rosalie --games 4 12 12 8 --plants 16 --resume FOLDER

It reviews so many games of `random`, `easy`, `medium` and `hard`. From each mistake found there it
plays on, after the played turn and after the better one. Last, it puts costly turns into the games
of `hard`, one at a time, and looks for each among the three costliest.

With `--resume`, games and results are kept in the folder. The same command then goes on where it
stopped, or with larger numbers. Use a new folder after changing a bot or the review.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any, Generic, TypeVar

from msgspec import Struct
from tqdm import tqdm

import bots
from bots import pollinators, rosalie
from bots.analysis import Decision, Reviewer, SeatReview
from bots.analysis.analyst import analyst_of
from bots.analysis.turns import ids
from bots.arena.journal import Journal
from bots.barring import NOTHING
from bots.playing import follow
from bots.policy import Bot
from bots.rosalie.player import Player
from engine import Move, State
from engine.intervals import Z95, wilson
from games import get_game

T = TypeVar("T")
Moves = list[tuple[int, str]]

SEAT = 0
COSTLY = {"rosalie": 15, "pollinators": 5}
"""The points that a planted turn must cost."""
STEADY = "steady"
STEADY_PLAYERS: dict[str, Bot[Any]] = {
    "rosalie": Player(rosalie.VALUE, width=3, rows=6, whim=0),
    "pollinators": pollinators.BOTS["medium"],
}
"""They play on from a mistake. Each weighs its whole turn, and no later one."""
SCREENING_PAIRS, CONFIRMING_PAIRS = 4, 12
MOST_ATTEMPTS = 1000


class Reviewed(Struct):
    review: SeatReview
    seconds: float


class Planted(Struct):
    cost: float
    loss: float
    found: bool


class Memo(Generic[T]):
    """Results by name, each worked out only once."""

    def __init__(self, path: Path | None, heading: dict[str, Any], entry: Any) -> None:
        self.journal: Journal[tuple[str, T]] = Journal(path, heading, tuple[str, entry])
        self.known = dict(self.journal.open())

    def get(self, work: Callable[..., T], *arguments: object) -> T:
        if (key := " ".join(map(str, arguments))) not in self.known:
            self.known[key] = work(*arguments)
            self.journal.add((key, self.known[key]))
        return self.known[key]


class Trials:
    """Games on the newest edition. The first seat is reviewed, and any rivals are `medium`."""

    def __init__(self, name: str, seats: int | None, folder: Path | None) -> None:
        self.name, self.game, self.analyst = name, get_game(name), analyst_of(name)
        self.seats = seats or min(self.game.seat_counts)
        heading = {"edition": self.game.newest_edition.id, "seats": self.seats}

        def memo(kind: str, entry: Any) -> Memo[Any]:
            return Memo(folder and folder / f"{name}-{self.seats}-{kind}.jsonl", heading, entry)

        self.games: Memo[Moves] = memo("games", Moves)
        self.reviews: Memo[Reviewed] = memo("reviews", Reviewed)
        self.gains: Memo[float] = memo("gains", float)
        self.plants: Memo[Planted | None] = memo("plants", Planted | None)

    def position(self, seed: int, moves: Sequence[tuple[int, str]] = ()) -> State:
        options = dict.fromkeys(self.game.challenge_options, True)
        state: State = self.game.new(
            self.seats, seed, options=options, edition=self.game.newest_edition
        )
        for seat, move in moves:
            state.apply(seat, move)
        return state

    def play(self, state: State, level: str, seed: int, turn: Sequence[str] = ()) -> Moves:
        """Play to the end. The seat begins with the moves of `turn`, while they are legal."""
        return list(self._moves(state, level, Random(seed), list(turn)))

    def _moves(
        self, state: State, level: str, rng: Random, turn: list[str]
    ) -> Iterator[tuple[int, str]]:
        def planned(seat: int) -> Moves:
            plan = self._plan(level if seat == SEAT else "medium", state, seat, rng.getrandbits(64))
            return [(seat, move.id) for move in follow(state, seat, plan)]

        while waiting := state.to_act():
            if turn and SEAT in waiting:
                if turn[0] in ids(state.legal_moves(SEAT)):
                    state.apply(SEAT, turn[0])
                    yield SEAT, turn.pop(0)
                    continue
                turn.clear()
            for seat in state.off_turn_seats():
                while seat in state.off_turn_seats() and (made := planned(seat)):
                    yield from made
            yield from planned(waiting[0])

    def _plan(self, level: str, state: State, seat: int, seed: int) -> list[Move]:
        if level != STEADY:
            return bots.plan(self.name, level, state, seat, seed)
        rng = Random(seed)
        sample = state.sample(seat, rng.getrandbits(128))
        return STEADY_PLAYERS[self.name](sample, seat, rng, NOTHING)

    def record(self, level: str, seed: int) -> Moves:
        return self.games.get(lambda *_: self.play(self.position(seed), level, seed), level, seed)

    def reviewed(self, level: str, seed: int) -> Reviewed:
        return self.reviews.get(
            lambda *_: self._review(seed, self.record(level, seed)), level, seed
        )

    def _review(self, seed: int, moves: Moves, known: Sequence[Decision] = ()) -> Reviewed:
        began, reviewer = process_time(), Reviewer(self.name, self.position(seed), moves, SEAT)
        decisions = [*known, *map(reviewer.decision, range(len(known), len(reviewer)))]
        return Reviewed(reviewer.summary(decisions), process_time() - began)

    def gain(self, level: str, seed: int, index: int, pair: int) -> float:
        """What the better turn gains by the end of the game. Pair 0 is on the game's own deal."""
        decision = self.reviewed(level, seed).review.decisions[index]
        start = self.position(seed, self.record(level, seed)[: decision.at])
        start = start.sample(SEAT, seed + pair) if pair else start
        better, played = start.copy(), start.copy()
        self.play(better, STEADY, seed + pair, decision.best)
        self.play(played, STEADY, seed + pair, decision.played)
        return score_of(better) - score_of(played)

    def plant(self, seed: int, attempt: int) -> Planted | None:
        """Swap one of `hard`'s turns for one of `random`'s. None if that costs too little."""
        rng, record = Random(f"{seed} {attempt}"), self.record("hard", seed)
        decisions = self.reviewed("hard", seed).review.decisions
        index = rng.randrange(len(decisions))
        at = decisions[index].at
        start = self.position(seed, record[:at])
        own = self._one_turn(start, iter(record[at:]))
        planted = self._one_turn(start, self._moves(start.copy(), "random", rng, []))
        good, bad = (self.position(seed, record[:at] + turn) for turn in (own, planted))
        for pairs in (SCREENING_PAIRS, CONFIRMING_PAIRS):
            seeds = [rng.getrandbits(64) for _ in range(pairs)]
            cost = fmean(self._rollout(good, each) - self._rollout(bad, each) for each in seeds)
            if cost < COSTLY[self.name] * (1 if pairs == CONFIRMING_PAIRS else 2 / 3):
                return None
        moves = record[:at] + planted + self.play(bad, "hard", seed)
        review = self._review(seed, moves, known=decisions[:index]).review
        return Planted(cost, review.decisions[index].loss, index in review.costliest)

    def _one_turn(self, start: State, moves: Iterator[tuple[int, str]]) -> Moves:
        """The moves up to the seat's next decision."""
        state, turn, made = start.copy(), self.analyst.turn_of(start, SEAT), []
        for seat, move in moves:
            if self.analyst.turn_of(state, SEAT) != turn:
                break
            state.apply(seat, move)
            made.append((seat, move))
        return made

    def _rollout(self, state: State, seed: int) -> int:
        """The real final score, on a fresh deal and with the review's quick player."""
        state = state.sample(SEAT, seed)
        while state.to_act():
            state = self.analyst.play_on(state, SEAT, state.copy())
        return score_of(state)


def score_of(state: State) -> int:
    result = state.result()
    assert result is not None
    return result.scores[SEAT]


def mean_of(numbers: Sequence[float]) -> str:
    margin = Z95 * stdev(numbers) / len(numbers) ** 0.5 if len(numbers) > 1 else float("nan")
    return f"{fmean(numbers):.1f} ± {margin:.1f}"


def report_level(trials: Trials, level: str, seeds: range) -> None:
    done = [trials.reviewed(level, seed) for seed in tqdm(seeds, level, disable=None)]
    reviews, seconds = [each.review for each in done], [each.seconds for each in done]
    mistakes = [sum(each.mistake for each in review.decisions) for review in reviews]
    rest = [each.score - each.expected + each.points_lost - each.luck for each in reviews]
    print(
        f"{level}, {len(done)} games: score {mean_of([review.score for review in reviews])},",
        f"points lost {mean_of([review.points_lost for review in reviews])},",
        f"mistakes {mean_of(mistakes)}, luck {mean_of([review.luck for review in reviews])},",
        f"unexplained {mean_of(rest)},",
        f"{fmean(seconds):.1f} s a review and at most {max(seconds):.1f} s",
        flush=True,
    )


def played_on(trials: Trials, level: str, seeds: range, pairs: int) -> list[tuple[float, float]]:
    """For each mistake in these games, the loss that was claimed and the gain that was found."""
    return [
        (each.loss, fmean(trials.gains.get(trials.gain, level, seed, i, n) for n in range(pairs)))
        for seed in tqdm(seeds, f"{level}'s mistakes", disable=None)
        for i, each in enumerate(trials.reviewed(level, seed).review.decisions)
        if each.mistake
    ]


def report_gains(title: str, results: Sequence[tuple[float, float]]) -> None:
    if not results:
        return
    claims, gains = zip(*results, strict=True)
    shares = [100 * gain / fmean(claims) for gain in gains]
    print(
        f"{title}, {len(results)} mistakes: claimed {fmean(claims):.1f},",
        f"gained {mean_of(gains)}, which is {mean_of(shares)}% of the claim",
        flush=True,
    )


def report_plants(trials: Trials, seeds: range, total: int) -> None:
    def first_costly(number: int) -> Planted:
        """Games of `hard` are dear, so each takes several plants, one at a time."""
        lot, game = divmod(number, len(seeds))
        attempts = range(MOST_ATTEMPTS * lot, MOST_ATTEMPTS * (lot + 1))
        return next(
            filter(None, (trials.plants.get(trials.plant, seeds[game], n) for n in attempts))
        )

    plants = [first_costly(number) for number in tqdm(range(total), "plants", disable=None)]
    found = sum(each.found for each in plants)
    low, high = wilson(found, len(plants))
    print(
        f"planted turns among the three costliest: {found} of {total} ({low:.0%} to {high:.0%}).",
        f"Their cost by rollouts: {mean_of([each.cost for each in plants])} points.",
        f"By the review: {mean_of([each.loss for each in plants])}.",
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=COSTLY)
    parser.add_argument(
        "--games", type=int, nargs=len(bots.LEVELS), default=[4, 12, 12, 8], metavar=bots.LEVELS
    )
    parser.add_argument("--pairs", type=int, default=1, help="of games played on from a mistake")
    parser.add_argument("--plants", type=int, default=16)
    parser.add_argument("--seed", type=int, default=1, help="of the first deal; the rest follow it")
    parser.add_argument("--seats", type=int, help="the default is the fewest")
    parser.add_argument("--resume", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    if asked.resume:
        asked.resume.mkdir(parents=True, exist_ok=True)
    trials = Trials(asked.game, asked.seats, asked.resume)
    seeds = {
        level: range(asked.seed, asked.seed + games)
        for level, games in zip(bots.LEVELS, asked.games, strict=True)
        if games > 0
    }
    for level, deals in seeds.items():
        report_level(trials, level, deals)
    if asked.pairs > 0:
        pooled = []
        for level, deals in seeds.items():
            report_gains(level, results := played_on(trials, level, deals, asked.pairs))
            pooled += results
        report_gains("all", pooled)
    if asked.plants > 0 and "hard" in seeds:
        report_plants(trials, seeds["hard"], asked.plants)


if __name__ == "__main__":
    main()
