"""What Pollinators declares about itself, and its set-up."""

from collections.abc import Iterable
from importlib.resources import files

from engine import JSON, Edition, Game, Named
from engine.chance import shuffled
from engine.game import FIRST_SEAT_STARTS
from games.pollinators import saving
from games.pollinators.cards import cards_of, plus
from games.pollinators.catalogue import catalogue
from games.pollinators.edition import Values, faults
from games.pollinators.garden import CATEGORIES, Garden
from games.pollinators.printed import BUDGET, COPIES_OF_SPECIES, HAND_SIZE, SPECIES
from games.pollinators.state import PollinatorsState
from games.pollinators.table import Step


class Pollinators(Game[Values, PollinatorsState]):
    name = saving.NAME
    title = "Pollinators"
    summary = "Plant flowers by day and night to attract bees, bats and butterflies. Ten minutes."
    credit = (
        "An unofficial adaptation of the published rules of EcoFrenzy, by EcoFrenzy Games. "
        "The flowers, card values, action effects and art are our own."
    )
    seat_counts = (2, 3, 4)
    rules_version = 1
    dump_format = saving.FORMAT
    options = (FIRST_SEAT_STARTS,)
    categories = tuple(Named(id, label) for id, label in CATEGORIES.items())
    traits = (
        *(Named(species, species.title(), "Species") for species in SPECIES),
        Named("flower_bonus", "Flower biodiversity", "Bonuses"),
        Named("pollinator_bonus", "Pollinator biodiversity", "Bonuses"),
    )
    notable_moves = (
        Named("attract", "Species attracted"),
        Named("steal", "Species stolen"),
        Named("plant", "Flowers planted"),
    )
    edition_shape = Values
    edition_file = files(__package__) / "first.toml"
    later_edition_files = (files(__package__) / "second.toml",)
    lesson_file = files(__package__) / "lesson.toml"

    def deal(
        self, seats: int, seed: int, options: frozenset[str], edition: Edition[Values]
    ) -> PollinatorsState:
        state = PollinatorsState()
        state.cards = cards = cards_of(edition)
        state.seats, state.seed, state.log = seats, seed, None
        state.round, state.turn, state.barriers, state.shuffles = 1, 0, 0, 0
        deck = shuffled(cards.deck, seed, "deck")
        state.gardens = [
            Garden(hand=plus((), *(deck.pop() for _ in range(HAND_SIZE)))) for _ in range(seats)
        ]
        state.deck, state.discard, state.recycled = tuple(deck), (), plus((), *cards.deck)
        state.centre = plus((), *SPECIES * COPIES_OF_SPECIES)
        by_lot = shuffled(range(seats), seed, "start")[0]
        state.start = 0 if FIRST_SEAT_STARTS.id in options else by_lot
        state.step, state.points_left, state.progress = Step.PLANT, BUDGET, ()
        return state

    def restore(self, dump: JSON, edition: Edition[Values]) -> PollinatorsState:
        state = PollinatorsState()
        saving.restore(state, dump, cards_of(edition))
        self.check_setup(state.seats, {})
        return state

    def edition_faults(self, values: Values) -> Iterable[str]:
        return faults(values)

    def catalogue(self, edition: Edition[Values]) -> JSON:
        return catalogue(cards_of(edition))
