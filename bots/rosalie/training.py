"""Rosalie's self-play: a narrow search on random editions, with three kinds of exploration.

A seat sometimes plays a turn other than its best, is sometimes barred from skills or actions for
a whole game, and sometimes gains or loses something at random. The last shows the network what
things are worth that its own play would seldom bring it.
"""

from random import Random

from bots.barring import NOTHING, Barred
from bots.rosalie import draft
from bots.rosalie.editions import random_edition
from bots.rosalie.gifts import give_at_random
from bots.rosalie.round_end import best_answer
from bots.rosalie.search import Line, Search
from bots.rosalie.turns import best_turns
from bots.rosalie.value import RosalieValue, observation
from bots.training import Course, Episode, Recorder
from engine import Move
from games.rosalie import GAME
from games.rosalie.rules.setup import RANDOM_CHARACTERS
from games.rosalie.skills import SKILLS
from games.rosalie.state import RosalieState
from games.rosalie.terms import Phase

SEAT_COUNTS = {1: 76, 2: 12, 3: 3, 4: 9}
"""How often each is played. A solo game costs least, and teaches nearly as much for each seat."""
SHIPPED_EDITIONS = 0.35
"""The share of games that are played on one of them unchanged."""
WIDTH = 2
RANDOM_DRAFTS, RANDOM_TURNS, GIFTS = 0.5, 0.08, 0.15


def self_play(value: RosalieValue, seed: int) -> list[Episode]:
    rng = Random(seed)
    seats = rng.choices(list(SEAT_COUNTS), list(SEAT_COUNTS.values()))[0]
    edition = random_edition(rng.getrandbits(64))
    if rng.random() < SHIPPED_EDITIONS:
        edition = rng.choice(list(GAME.editions.values()))
    state = GAME.new(seats, seed, options={RANDOM_CHARACTERS: True}, edition=edition)
    learners = [Learner(value, state, seat, rng) for seat in range(seats)]
    while waiting := state.to_act():
        learners[waiting[0]].move()
    result = state.result()
    assert result is not None
    return [
        learner.recorder.finish([points[category] for category in value.categories])
        for learner, points in zip(learners, result.breakdown, strict=True)
    ]


class Learner:
    """Plays one seat. It needs no sample, since its searches read nothing that is hidden."""

    def __init__(self, value: RosalieValue, state: RosalieState, seat: int, rng: Random) -> None:
        self.value, self.state, self.seat, self.rng = value, state, seat, rng
        self.barred = _random_bar(rng)
        self.recorder = Recorder()
        self.planned: tuple[Move, ...] = ()
        """The turn that was found while choosing its row."""

    def move(self) -> None:
        phase = self.state.table.phase
        if phase is Phase.SETUP:
            self._play(self._draft().moves)
        elif phase is Phase.ROWS:
            row, *turn = self._choose_row().moves
            self.planned = tuple(turn)
            self._play((row,))
        elif moves := self._unspoilt_plan():
            self._play(moves)
        else:
            search = self._search()
            if search.step(search.root) == "contracts":
                self._record(search.root)
            in_turn = phase is Phase.ACTIONS
            line = best_turns(search, WIDTH)[0] if in_turn else best_answer(search, WIDTH)
            if search.step(search.root) != "care":
                self._record(line)
            self._play(line.moves)

    def _draft(self) -> Line:
        line = Line((), self.state.table)
        if self.rng.random() > RANDOM_DRAFTS:
            return draft.best_draft(self.value, line.table, self.seat, self.barred, width=1)
        while line.table.estates[self.seat].steps:
            line = self.rng.choice(draft.choices(line, self.seat, self.barred))
        return line

    def _choose_row(self) -> Line:
        state, rng = self.state, self.rng
        self.recorder.played(observation(state.table, self.seat, self.barred))
        if rng.random() < GIFTS:
            give_at_random(state.table, state.table.estates[self.seat], self.barred, rng)
            state.refresh()
            self.recorder.explored(observation(state.table, self.seat, self.barred))
        explores = rng.random() < RANDOM_TURNS
        lines = best_turns(self._search(), WIDTH, count=5 if explores else 1)
        self._record(lines[0])
        line = rng.choice(lines)
        if line is not lines[0]:
            self.recorder.explored(observation(line.table, self.seat, self.barred))
        return line

    def _unspoilt_plan(self) -> tuple[Move, ...]:
        """The planned turn, unless a rival has since taken one of its cards."""
        table, moves, self.planned = self.state.table, self.planned, ()
        flowers = [flower.id for row in table.market for flower in row]
        offered = {*flowers, *[contract.id for contract in table.display]}
        wanted = {move.args[0] for move in moves if move.kind in ("buy", "gift", "sign")}
        return moves if wanted <= offered else ()

    def _search(self) -> Search:
        return Search(self.value, self.state.table, self.seat, self.barred)

    def _record(self, line: Line) -> None:
        self.recorder.played(observation(line.table, self.seat, self.barred))

    def _play(self, moves: tuple[Move, ...]) -> None:
        """Up to the first move that a card just drawn, or a rival's claim, has made illegal."""
        for move in moves:
            if move not in self.state.legal_moves(self.seat):
                return
            self.state.perform(self.seat, move)


def _random_bar(rng: Random) -> Barred:
    chance = rng.random()
    if chance < 0.03:
        return Barred(["sell", "present"])
    if chance < 0.06:
        return Barred(["sign", "complete", "waive"])
    if chance < 0.35:
        return Barred(f"skill {id}" for id in rng.sample(list(SKILLS), rng.randint(1, 4)))
    return NOTHING


COURSE = Course(RosalieValue, self_play, generations=150, games=40, passes=6, rates=(1e-3, 2e-4))
