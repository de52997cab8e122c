"""The six characters, each with a basic ability, seven Ability Cards and a third Watermill."""

from games.rosalie.ability import Character
from games.rosalie.characters.ibara import IBARA
from games.rosalie.characters.ichigo import ICHIGO
from games.rosalie.characters.kodemari import KODEMARI
from games.rosalie.characters.nana import NANA
from games.rosalie.characters.ringo import RINGO
from games.rosalie.characters.sakura import SAKURA
from games.rosalie.edition import Values

CHARACTERS = {each.id: each for each in (IBARA, ICHIGO, KODEMARI, NANA, RINGO, SAKURA)}
ABILITIES = {ability.id: ability for each in CHARACTERS.values() for ability in each.abilities}


def characters_in(values: Values) -> dict[str, Character]:
    """The characters and Ability Cards of an edition, which may be older than some of them."""
    return {
        id: each._replace(cards=tuple(c for c in each.cards if c.id in values.ability_cards))
        for id, each in CHARACTERS.items()
        if id in values.mills.first_watermill
    }
