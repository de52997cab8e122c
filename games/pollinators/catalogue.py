"""The faces of all cards, with where each value comes from."""

import msgspec

from engine import JSON
from games.pollinators import printed
from games.pollinators.cards import Cards
from games.pollinators.wording import action_text


def catalogue(cards: Cards) -> JSON:
    edition = cards.edition

    def origins(path: str, *fields: str) -> JSON:
        return {field: edition.origin(f"{path}.{field}") for field in fields}

    flowers = {
        flower.id: msgspec.structs.asdict(flower)
        | {"origins": origins(f"flowers.{index}", "name", "colour", "life", "points", "count")}
        for index, flower in enumerate(edition.values.flowers)
    }
    pollinators = {
        species: {
            "id": species,
            "name": cards.names[species],
            "points": pollinator.points,
            "times": list(pollinator.times),
            "combos": [list(combo) for combo in pollinator.combos],
            "alike": pollinator.alike,
            "count": printed.COPIES_OF_SPECIES,
            "origins": {"name": "printed", "count": "printed"}
            | origins(
                f"pollinators.{species}",
                "points",
                "times",
                "alike" if pollinator.alike else "combos",
            ),
        }
        for species, pollinator in edition.values.pollinators.items()
    }
    actions = {
        card: {
            "id": card,
            "name": cards.names[card],
            "text": action_text(cards, card),
            "count": count,
            "origins": {"name": "printed", "count": "printed", "text": "house"},
        }
        for card, count in printed.ACTION_COUNTS.items()
    }
    rules = {
        "rounds": printed.ROUNDS,
        "hand_size": printed.HAND_SIZE,
        "budget": printed.BUDGET,
        "perennial_limit": printed.PERENNIAL_LIMIT,
        "bonus": printed.BONUS,
        "species_for_bonus": printed.SPECIES_FOR_BONUS,
    }
    return {
        "edition": edition.id,
        "colours": list(printed.COLOURS),
        "flowers": flowers,
        "pollinators": pollinators,
        "actions": actions,
        "rules": rules | {"origins": dict.fromkeys(rules, "printed")},
    }
