"""A game of Pollinators in progress."""

from collections.abc import Callable
from typing import Self

from engine import JSON, Guide, Move, Points, Result
from engine.results import places_by
from games.pollinators import actions, guidance, narration, saving, secrecy, turn
from games.pollinators.cards import distinct
from games.pollinators.garden import BONUSES, Garden
from games.pollinators.table import Step, Table

TURN_MOVES: dict[str, Callable[..., None]] = {
    "plant": turn.plant,
    "attract": turn.attract,
    "steal": turn.steal,
    "pollinate": turn.pollinate,
    "end": turn.end,
}


class PollinatorsState(Table):
    __slots__ = ()

    def to_act(self) -> list[int]:
        return [] if self.step is Step.OVER else [self.active]

    def legal_moves(self, seat: int) -> list[Move]:
        if self.step is Step.OVER:
            return []
        cards = actions.moves(self, seat)
        return turn.moves(self, seat) + cards if seat == self.active else cards

    def perform(self, seat: int, move: Move) -> None:
        before = None if self.log is None else self.copy()
        if move.kind in TURN_MOVES:
            TURN_MOVES[move.kind](self, seat, *move.args)
        else:
            actions.play(self, seat, move)
        if before and self.log is not None:
            self.log += narration.events(before, self, seat, move)

    def objection(self, seat: int, move_id: str) -> str:
        return guidance.objection(self, seat, move_id)

    def view(self, seat: int | None) -> JSON:
        return secrecy.view(self, seat)

    def guide(self, seat: int | None) -> Guide:
        return guidance.guide(self, seat)

    def can_plan(self, seat: int) -> bool:
        return self.step is not Step.OVER and seat != self.active and self.turns_to_come(seat) > 0

    def rehearsal(self, seat: int) -> "PollinatorsState":
        twin = self.sample(seat, 0)
        twin.__class__ = _WithoutDraws
        while twin.active != seat:
            turn.end(twin, twin.active)
        return twin

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.seats = self.seats
        twin.round = self.round
        twin.turn = self.turn
        twin.barriers = self.barriers
        twin.log = None
        twin.cards = self.cards
        twin.seed = self.seed
        twin.shuffles = self.shuffles
        twin.deck = self.deck
        twin.discard = self.discard
        twin.recycled = self.recycled
        twin.centre = self.centre
        twin.gardens = [garden.copy() for garden in self.gardens]
        twin.start = self.start
        twin.step = self.step
        twin.points_left = self.points_left
        twin.progress = self.progress
        return twin

    def sample(self, seat: int | None, seed: int) -> Self:
        twin = self.copy()
        secrecy.redraw(twin, seat, seed)
        return twin

    def result(self) -> Result | None:
        if self.step is not Step.OVER:
            return None
        breakdown = tuple(garden.breakdown(self.cards) for garden in self.gardens)
        scores = tuple(sum(points.values()) for points in breakdown)
        flowers = [len(garden.flowers) for garden in self.gardens]
        return Result(
            scores=scores,
            places=places_by(list(zip(scores, flowers, strict=True))),
            breakdown=breakdown,
            characters=(None,) * self.seats,
            traits=tuple(
                (*distinct(garden.pollinators), *(bonus for bonus in BONUSES if points[bonus]))
                for garden, points in zip(self.gardens, breakdown, strict=True)
            ),
            positions=tuple((seat - self.start) % self.seats for seat in range(self.seats)),
            progress=tuple(zip(*self.progress, strict=True)),
        )

    def trace(self, seat: int) -> list[Points]:
        return self.gardens[seat].trace(self.cards)

    def dump(self) -> JSON:
        return saving.dump(self)


class _WithoutDraws(PollinatorsState):
    """A rehearsal, in which no card leaves the deck, since nobody knows yet what it will be."""

    __slots__ = ()

    def draw(self, garden: Garden, count: int) -> None:
        self.barriers += 1
