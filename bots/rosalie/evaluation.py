"""The features by which Rosalie's bots value a position, and the weights that fitting starts from.

`appraisal.py` and `survey.py` compute the features, in the order given here. Most are already
scaled by the time left, so that one first guess serves the whole game.
"""

from collections.abc import Callable
from pathlib import Path

from bots.evaluation import Weighted
from games.rosalie.characters import ABILITIES, CHARACTERS
from games.rosalie.skills import SKILLS
from games.rosalie.table import Estate
from games.rosalie.terms import ALL_FEATURES, CYCLES, JOB_FAIR

TURNS = [(round, cycle + 1) for round, cycles in CYCLES.items() for cycle in range(cycles)]
STAGES = {turn: stage for stage, turn in enumerate(TURNS)}
"""One for each turn. The last of a round also serves the phases that follow it."""

HOLDINGS = {
    "constant": 0,
    "cash": 0.1,
    "cash below 0": 0.05,
    "budget below 0": 0.42,
    "budget below -50": 0.05,
    "debt beyond all means": 0.55,
    "debt beyond half the means": 0.1,
    "debt that bears interest": -0.3,
    "coins at hand": 0.05,
    "short of care": -2,
    "care short": -3,
    "flowers that will wither": -16,
    "their later worth": -2,
    "idle workers": 1,
    "a Gardener to spare": 1,
    "Gardeners to spare, one a turn": 1.5,
    "Gardeners to spare, two a turn": 1.5,
    "later Gardeners to spare": 2.2,
    "later Gardeners, up to four": 0.8,
    "later Gardeners, up to two": 0.8,
    "later Gardeners lacking": 3,
    "hired": 1.0,
    "shovels": 1.3,
    "electricity": 0.3,
    "electricity for robots": 0.8,
    "grafts": 1,
    "first grafts": 0.7,
    "wands": 2.3,
    "first wands": 0.4,
    "parents at hand": 0.15,
    "hybrids that could be bred": 0.4,
    "basic tiles kept": 2,
    "hybrid tiles kept": 2.5,
    "odd hybrid tiles": 0.7,
    "spare basic tiles": 0.5,
    "sales": 1,
    "sales, by rivals": -0.04,
    "ribbons' goods": 1,
    "contracts covered": 0.8,
    "contracts uncovered": 0.4,
    "basic tiles promised": -0.8,
    "hybrid tiles promised": -2.8,
    "awards to come": 4,
    "contracts to finish, for Ringo": 4,
    "skills earned this round": 3,
    "a skill is near": 7,
    "award": 1.5,
    "charm": 0.3,
    "income": 0.8,
    "later VP from abilities": 0.8,
    "later goods from abilities": 0.7,
    "research bonuses": 0.15,
    "research track": 0.1,
    "research track, early": 0.05,
    "turn order": 0.7,
    "rivals": 0,
}
GARDEN = {
    "later basic tiles": 1,
    "first later basic tiles": 0.8,
    "later hybrid tiles": 4,
    "later hybrid tiles, past three a round": -0.3,
    "later hybrid tiles, by rivals": -0.15,
    "basic colours": 0.2,
    "hybrids": 2,
    "basics": 1,
    "seedlings": 0,
    "seedling bonuses": 1,
    "a free plot": 3,
    "free plots": 1.5,
    "seedlings without a plot": -9,
    "columns": 4,
    "columns, early": 1.5,
    "free sites": 1,
    "greenhouses": 0.5,
    "care": 0,
    "robots' care": 0.15,
    "robots": 0.3,
    "small track": 0.7,
    "big track": 0.6,
    "unpowered robots": -0.5,
    "supply": 0.3,
    "first watermill": 3.5,
    "a skill one watermill away": 3,
    "two watermills": 0.3,
    "gain from tidying": 0.3,
    "empty plots in view": 3.3,
    "best site": 0.35,
    "other sites": 0.3,
    "unique features unbuilt": 2,
    "flowers' VP": 0.3,
    "flowers' VP, for unbuilt features": 0.03,
    "fragrances": 0.5,
    "towards two sets": 1.3,
    "near three sets": 0.8,
    "fragrance sets": -2,
    "fourth of a fragrance": -3,
    "this round's event": 1,
    "later events": 0.8,
    "towards the milestone": 9,
}
"""An ability's feature is the tens of turns left, so these are VP for every ten turns."""
ACTIVE = {
    **dict.fromkeys(ABILITIES, 2.0),
    **dict.fromkeys(SKILLS, 1.0),
    "bookkeeper": 8,
    "cuttings": 5,
    "perfumer": 6,
    "bouquet": 10,
    "collector": 3,
    "engineer": 3,
    "ibara-salvage": 5,
    "ibara-robot-builders": 7,
    "ibara-full-automation": 5,
    "ichigo-haggler": 3,
    "ichigo-dividend": 5,
    "ichigo-down-payment": 9,
    "ichigo-tinkerer": 12,
    "kodemari-own-quarry": 8,
    "kodemari-heritage-grant": 8,
    "kodemari-landscaper": 8,
    "nana-recruiter": 6,
    "nana-guided-walks": 11,
    "nana-welcome-gift": 7,
    "nana-labour-of-love": 6,
    "ringo-land-deal": 7,
    "ringo-good-credit": 6,
    "ringo-regulars": 7,
    "ringo-handshake": 8,
    "ringo-reinvestment": 7,
    "ringo-renown": 14,
    "sakura-favour": 7,
    "sakura-persuasion": 8,
    "sakura-garden-party": 5,
}
CARDS = [card.id for character in CHARACTERS.values() for card in character.cards]
UNBUILT = {f"{card}, unbuilt": 0.5 + 0.6 * ABILITIES[card].interest for card in CARDS}
OWN = {"ichigo's coins": 1.5, "kodemari's kinds": 1.5, "nana's care": 0.7, "sakura's charm": 0.5}


class RosalieEvaluation(Weighted):
    """Estimates the seat's own final score."""

    first_guess = HOLDINGS | GARDEN | ACTIVE | UNBUILT | OWN
    names = tuple(first_guess)
    first_of_garden = len(HOLDINGS)
    stages = len(STAGES)
    weights_file = Path(__file__).with_name("weights.json")


def _hires_left(estate: Estate) -> float:
    return 1 - estate.hired / JOB_FAIR


def _builds_left(estate: Estate) -> float:
    return 1 - (len(estate.features) - estate.features.count(None)) / ALL_FEATURES


def _steps_left(estate: Estate) -> float:
    return max(0, 1 - (estate.small_track + estate.big_track) / 11)


def _land_left(estate: Estate) -> float:
    return 1 - (estate.columns - 1) / 4


USES_LEFT: dict[str, Callable[[Estate], float]] = {
    **dict.fromkeys(("nana-open-door", "nana-recruiter", "nana-welcome-gift"), _hires_left),
    **dict.fromkeys(("kodemari-rebate", "kodemari-offcuts", "kodemari-own-quarry"), _builds_left),
    **dict.fromkeys(("ibara-spare-parts", "ibara-salvage", "ibara-robot-builders"), _steps_left),
    **dict.fromkeys(("ichigo-tinkerer", "ringo-reinvestment", "sakura-persuasion"), _steps_left),
    **dict.fromkeys(("ichigo-down-payment", "kodemari-landscaper"), _land_left),
    **dict.fromkeys(("ringo-land-deal", "sakura-favour"), _land_left),
    "kodemari-heritage-grant": lambda estate: estate.counter < 6,
}
"""The share of its use that is left to an ability that runs out."""
OWN_FEATURES: dict[str, tuple[str, Callable[[Estate], float]]] = {
    "ichigo": ("ichigo's coins", lambda estate: min(estate.counter, 8)),
    "kodemari": ("kodemari's kinds", lambda estate: len({*estate.features, None})),
    "nana": ("nana's care", lambda estate: min(30, sum([f.care for f in estate.garden if f])) / 2),
    "sakura": ("sakura's charm", lambda estate: min(estate.charm, 4)),
}
INDEX = {name: index for index, name in enumerate(RosalieEvaluation.names)}
UNBUILT_INDEX = {card: INDEX[f"{card}, unbuilt"] for card in CARDS}


def ability_features(estate: Estate, turns: int) -> list[tuple[int, float]]:
    """The index and amount of those that are not 0."""
    time, active = turns / 10, estate.abilities
    found = [
        (INDEX[id], time * USES_LEFT[id](estate) if id in USES_LEFT else time)
        for id in [ability.id for ability in active]
    ]
    found += [(UNBUILT_INDEX[card.id], time) for card in estate.cards if card not in active]
    if estate.character in OWN_FEATURES:
        name, count = OWN_FEATURES[estate.character]
        found.append((INDEX[name], count(estate) * min(1, time)))
    return found
