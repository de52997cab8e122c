"""One player's cards, and what they score."""

from dataclasses import dataclass

from engine import Points
from games.pollinators.cards import Cards, Pile, minus
from games.pollinators.printed import BONUS, COLOURS, SPECIES_FOR_BONUS, Colour

CATEGORIES = {
    "flowers": "Flowers",
    "pollinators": "Pollinators",
    "flower_bonus": "Flower biodiversity",
    "pollinator_bonus": "Pollinator biodiversity",
}
BONUSES = {"flower_bonus": "all six colours", "pollinator_bonus": "four or more species"}


@dataclass(slots=True)
class Garden:
    hand: Pile = ()
    shown: Pile = ()
    """The cards of the hand that everyone saw come from the discard pile."""
    annuals: Pile = ()
    perennials: Pile = ()
    pollinators: Pile = ()
    extra_points: int = 0
    """From Fertilizer, for the next turn."""
    sprayed: bool = False
    """Under Pesticides."""

    def copy(self) -> "Garden":
        return Garden(
            self.hand,
            self.shown,
            self.annuals,
            self.perennials,
            self.pollinators,
            self.extra_points,
            self.sprayed,
        )

    @property
    def flowers(self) -> Pile:
        return self.annuals + self.perennials

    def play(self, card: str) -> None:
        """Take a card out of the hand."""
        self.hand = minus(self.hand, card)
        if card in self.shown:
            self.shown = minus(self.shown, card)

    def colours(self, cards: Cards) -> dict[Colour, int]:
        """How many flowers grow here in each colour."""
        counts = dict.fromkeys(COLOURS, 0)
        for flower in self.flowers:
            counts[cards.colour[flower]] += 1
        return counts

    def breakdown(self, cards: Cards) -> dict[str, int]:
        return {
            "flowers": cards.total(self.flowers),
            "pollinators": cards.total(self.pollinators),
            "flower_bonus": BONUS * all(self.colours(cards).values()),
            "pollinator_bonus": BONUS * (len(set(self.pollinators)) >= SPECIES_FOR_BONUS),
        }

    def trace(self, cards: Cards) -> list[Points]:
        """Every point of `breakdown`, with its source. Nothing is scored before the end."""
        piles = {"flowers": self.flowers, "pollinators": self.pollinators}
        points = self.breakdown(cards)
        entries = [
            Points(None, category, cards.names[card], cards.points[card])
            for category, pile in piles.items()
            for card in pile
        ]
        entries += [Points(None, bonus, source, points[bonus]) for bonus, source in BONUSES.items()]
        return [entry for entry in entries if entry.points]

    def score(self, cards: Cards) -> int:
        return sum(self.breakdown(cards).values())
