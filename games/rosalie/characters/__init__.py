"""The six characters, each with a basic ability, seven Ability Cards and a third Watermill."""

from games.rosalie.characters.ibara import IBARA
from games.rosalie.characters.ichigo import ICHIGO
from games.rosalie.characters.kodemari import KODEMARI
from games.rosalie.characters.nana import NANA
from games.rosalie.characters.ringo import RINGO
from games.rosalie.characters.sakura import SAKURA

CHARACTERS = {each.id: each for each in (IBARA, ICHIGO, KODEMARI, NANA, RINGO, SAKURA)}
ABILITIES = {ability.id: ability for each in CHARACTERS.values() for ability in each.abilities}
