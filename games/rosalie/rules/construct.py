"""Construct: building Garden Features."""

from collections.abc import Sequence

from engine.moves import Move, move
from games.rosalie.characters import CHARACTERS
from games.rosalie.garden import SITE_NUMBERS, SITES
from games.rosalie.rules.gains import SKILL_STEP, activate, check_milestone, gain
from games.rosalie.rules.income import FIRST_WATERMILL
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Estate, Step, Table, replaced
from games.rosalie.terms import FEATURES, UNIQUE_FEATURES, WATERMILL

BUILD = {feature: [move("build", feature, site.name) for site in SITES] for feature in FEATURES}


@decision("build", automatic=True)
def features_to_build(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    empty = [site for site, feature in enumerate(estate.features) if not feature]
    return [
        BUILD[feature][site]
        for feature, copies in FEATURES.items()
        if estate.features.count(feature) < copies
        for site in empty
    ]


@effect("build")
def build(table: Table, estate: Estate, feature: str, site: str) -> None:
    estate.pop()
    estate.features = replaced(estate.features, SITE_NUMBERS[site], feature)
    if feature in UNIQUE_FEATURES:
        activate(table, estate, estate.card_for(feature))
    elif feature == WATERMILL:
        _start_watermill(table, estate)
    # A card is active as soon as its feature stands, so it sees its own building.
    for ability in estate.abilities:
        ability.on_build(table, estate)
    check_milestone(table, estate)


def _start_watermill(table: Table, estate: Estate) -> None:
    match estate.features.count(WATERMILL):
        case 1:
            bonus = table.box.values.mills.first_watermill[estate.character]
            gain(table, estate, bonus, "income", FIRST_WATERMILL)
        case 2:
            estate.push(SKILL_STEP)
        case 3:
            activate(table, estate, CHARACTERS[estate.character].third_watermill)
