"""A seat's abilities and skills. Each is a rule that no edition changes, so each has a flag."""

from functools import lru_cache
from typing import NamedTuple

from bots.barring import Barred
from bots.value import packed
from engine.moves import move
from games.rosalie.ability import Ability
from games.rosalie.characters import ABILITIES, CHARACTERS
from games.rosalie.rules.skill_choice import copies_left
from games.rosalie.skills import SKILLS
from games.rosalie.table import Table

CARDS = [card for character in CHARACTERS.values() for card in character.cards]
FLAGS = dict.fromkeys(
    [*ABILITIES, *SKILLS, *[f"{card.id}, unbuilt" for card in CARDS], "skills"], 0.0
)


class Powers(NamedTuple):
    earners: tuple[Ability, ...]
    """The abilities that pay an income."""
    scorers: tuple[Ability, ...]
    """Those that score at the end."""
    once_a_round: int
    wild_fragrances: int
    features: dict[str, float]
    packed: bytes


@lru_cache(maxsize=512)
def powers_of(abilities: tuple[Ability, ...], cards: tuple[Ability, ...]) -> Powers:
    features = FLAGS.copy()
    features.update({f"{card.id}, unbuilt": 1 for card in cards if card not in abilities})
    features.update({ability.id: 1 for ability in abilities})
    features["skills"] = sum([ability.id in SKILLS for ability in abilities])
    return Powers(
        tuple(each for each in abilities if type(each).income is not Ability.income),
        tuple(each for each in abilities if type(each).final_vp is not Ability.final_vp),
        sum([ability.once_a_round for ability in abilities]),
        sum([ability.wild_fragrances for ability in abilities]),
        features,
        packed(features),
    )


def describe_limits(table: Table, seat: int, barred: Barred) -> dict[str, float]:
    """The ways to score that are closed to a seat, because they are barred or have run out."""
    features: dict[str, float] = {
        "may not sell": move("sell") in barred,
        "may not complete": move("complete") in barred,
    }
    for id, skill in SKILLS.items():
        gone = len(table.estates) > 1 and not copies_left(table, skill)
        gone = gone and skill not in table.estates[seat].abilities
        features[f"may not take {id}"] = gone or move("skill", id) in barred
    return features
