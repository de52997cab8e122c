"""All that lies on the table, and how cards move between the piles."""

from enum import StrEnum

from engine import State
from engine.chance import shuffled
from games.pollinators.cards import Cards, Pile, plus
from games.pollinators.garden import Garden
from games.pollinators.printed import ROUNDS, TIMES, Time

CYCLES = ROUNDS * len(TIMES)


class Step(StrEnum):
    PLANT = "plant"
    """Plant within the budget, then perhaps attract."""
    POLLINATE = "pollinate"
    """A pollinator came, so one more flower is free."""
    DRAW = "draw"
    """Only the end of the turn is left."""
    OVER = "over"


class Table(State):
    """The position without the rules, which `PollinatorsState` adds."""

    __slots__ = (
        "cards",
        "centre",
        "deck",
        "discard",
        "gardens",
        "points_left",
        "progress",
        "recycled",
        "seed",
        "shuffles",
        "start",
        "step",
    )

    cards: Cards
    seed: int
    shuffles: int
    deck: tuple[str, ...]
    """Drawn from the end."""
    discard: Pile
    recycled: Pile
    """The cards that were last shuffled into the deck. Everyone could have counted them."""
    centre: Pile
    gardens: list[Garden]
    start: int
    step: Step
    points_left: int
    progress: tuple[tuple[int, ...], ...]
    """Each finished round's scores, by seat."""

    @property
    def active(self) -> int:
        return (self.start + self.turn) % self.seats

    @property
    def cycle(self) -> int:
        """The place on the sun and moon track, from 0."""
        return min(self.turn // self.seats, CYCLES - 1)

    @property
    def time(self) -> Time:
        return TIMES[self.cycle % len(TIMES)]

    def is_planting(self, seat: int) -> bool:
        return seat == self.active and self.step is Step.PLANT

    def turns_to_come(self, seat: int) -> int:
        """How many turns the seat has yet to begin."""
        wait = (seat - self.active - 1) % self.seats + 1
        return len(range(self.turn + wait, CYCLES * self.seats, self.seats))

    def rivals(self, seat: int) -> list[int]:
        return [other for other in range(self.seats) if other != seat]

    def throw_away(self, *cards: str) -> None:
        self.discard = plus(self.discard, *cards)

    def draw(self, garden: Garden, count: int) -> None:
        """Draw as many of `count` cards as there are."""
        self.barriers += 1
        for _ in range(count):
            self._restock()
            if self.deck:
                garden.hand = plus(garden.hand, self.deck[-1])
                self.deck = self.deck[:-1]
                self._restock()

    def _restock(self) -> None:
        if self.discard and not self.deck:
            self.shuffles += 1
            self.deck = tuple(shuffled(self.discard, self.seed, "deck", self.shuffles))
            self.recycled, self.discard = self.discard, ()
