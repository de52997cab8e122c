"""What Rosalie declares about itself."""

from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from typing import Any

from engine import JSON, Edition, Game, Named, Option, Rank
from engine.game import FIRST_SEAT_STARTS
from games.rosalie import saving
from games.rosalie.box import Box
from games.rosalie.catalogue import catalogue
from games.rosalie.characters import ABILITIES, CHARACTERS
from games.rosalie.edition import Values
from games.rosalie.edition_faults import edition_faults
from games.rosalie.rules import rounds, setup
from games.rosalie.rules.flower_show import SELL
from games.rosalie.rules.gains import CATEGORIES
from games.rosalie.rules.steps import EFFECTS
from games.rosalie.skills import SKILLS
from games.rosalie.state import RosalieState
from games.rosalie.terms import CHIPS


class Rosalie(Game[Values, RosalieState]):
    name = saving.GAME_NAME
    title = "Rosalie"
    summary = (
        "Borrow to plant a rose garden, tend it with gardeners and robots, "
        "and breed rare hybrids to sell before your rivals do."
    )
    credit = (
        "An unofficial adaptation of the board game Rosalie, from its alpha rulebook. "
        "That shows no cards or boards, so their names and numbers are house values of our own."
    )
    seat_counts = (1, 2, 3, 4)
    rules_version = 2
    dump_format = saving.FORMAT
    options = (
        Option(setup.FIRST_GAME, "First game", "Everyone plays with the starred Ability Cards."),
        Option(setup.RANDOM_CHARACTERS, "Random characters", "Characters are dealt, not chosen."),
        FIRST_SEAT_STARTS,
    )
    categories = tuple(Named(id, label) for id, label in CATEGORIES.items())
    characters = tuple(Named(character.id, character.name) for character in CHARACTERS.values())
    traits = tuple(
        Named(card.id, card.name, "Ability cards", character.id)
        for character in CHARACTERS.values()
        for card in character.cards
    )
    move_prefixes = (
        *EFFECTS,
        *(f"{kind} {chip}" for kind in ("sell", "nudge") for chip in CHIPS),
        *(sale.id for sales in SELL.values() for sale in sales),
        *(f"skill {id}" for id in SKILLS),
        *(f"use {id}" for id, ability in (ABILITIES | SKILLS).items() if ability.free_action),
    )
    notable_moves = (Named("row", "Actions"), Named("skill", "Skills"), Named("build", "Features"))
    solo_ranks = (
        Rank("Novice Horticulturist", None),
        Rank("Experienced Horticulturist", 200),
        Rank("Senior Horticulturist", 250),
        Rank("Master of the Roses", 300),
    )
    solo_steps = (
        Rank("Out of the Red", 0),
        Rank("Weeder", 50),
        Rank("Under-Gardener", 100),
        Rank("Rose Grower", 150),
    )
    first_game_options = (setup.FIRST_GAME,)
    challenge_options = (setup.RANDOM_CHARACTERS,)
    edition_shape = Values
    edition_file = files(__package__) / "first-edition.toml"
    later_edition_files = (files(__package__) / "second-edition.toml",)
    lesson_file = files(__package__) / "lesson.toml"

    def deal(
        self, seats: int, seed: int, options: frozenset[str], edition: Edition[Values]
    ) -> RosalieState:
        table = setup.lay_table(_unpack(edition), seats, seed, options)
        rounds.proceed(table)
        return RosalieState(table)

    def dealt_characters(self, seed: int, edition: Edition[Values]) -> tuple[str, ...]:
        return setup.dealt_characters(_unpack(edition), seed)

    def restore(self, dump: JSON, edition: Edition[Values]) -> RosalieState:
        return RosalieState(saving.load(dump, _unpack(edition)))

    def edition_faults(self, values: Values) -> Iterable[str]:
        return edition_faults(values)

    def catalogue(self, edition: Edition[Values]) -> dict[str, Any]:
        return catalogue(edition)


@lru_cache(maxsize=16)
def _unpack(edition: Edition[Values]) -> Box:
    return Box(edition.id, edition.values)
