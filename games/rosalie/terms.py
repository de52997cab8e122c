"""The game's vocabulary, and the numbers that the rulebook prints. No edition changes these."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeAlias

Bonus: TypeAlias = Mapping[str, int]
"""Things gained, by name: the `GOODS`, and the other keys of `BONUS_KEYS`."""


class Phase(StrEnum):
    """The stretches in which a game is played. Those that need no decision have no name."""

    CHARACTERS = "characters"
    SETUP = "setup"
    ROWS = "rows"
    ACTIONS = "actions"
    CARE = "care"
    SHOW = "show"
    INCOME = "income"
    OVER = "over"


BASICS = ("red", "white", "yellow", "pink")
HYBRIDS = ("purple", "orange", "blue")
COLOURS = BASICS + HYBRIDS
WILD = "any"
SHOVEL, ELECTRICITY, WAND, GRAFT = RESOURCES = ("shovel", "electricity", "wand", "graft")
GOODS = COLOURS + RESOURCES
BONUS_KEYS = (
    *GOODS,
    "coins",
    "vp",
    "charm",
    "repay_interest",
    "automation",
    "basic_tile",
    "hybrid_tile",
    "resource",
    "basic_flower",
)
FLAGS = ("england", "france", "germany", "japan")
FRAGRANCES = (1, 2, 3, 4)
CHIPS = (*HYBRIDS, "mixed")

ROWS = ("cultivate", "automate", "construct", "contract", "develop", "hire", "present")
CULTIVATE, AUTOMATE, CONSTRUCT, CONTRACT, DEVELOP, HIRE, PRESENT = ROWS
BASIC, HYBRID = "basic", "hybrid"
MARKET_ROWS = (BASIC, BASIC, HYBRID)
DISPLAY_SIZE = 4
SMALL, BIG = "small", "big"

UNIQUE_FEATURES = ("statue", "arch", "fountain", "gazebo")
WINDMILL, WATERMILL = "windmill", "watermill"
FEATURES = dict.fromkeys(UNIQUE_FEATURES, 1) | {WINDMILL: 3, WATERMILL: 3}
ALL_FEATURES = sum(FEATURES.values())

MIO = 1
"""Mio's place in the turn order and among the action boards of a solo game."""

LAST_ROUND = 7
CYCLES = {1: 3, 2: 3, 3: 4, 4: 4, 5: 5, 6: 5, 7: 5}
COPY_FEES = {1: 4, 2: 4, 3: 6, 4: 6, 5: 8, 6: 8, 7: 10}
EVENT_ROUNDS = (2, 4, 6, 7)
DEMAND_ROUNDS = (4, 5, 6)

STARTING_COINS = 50
STARTING_DEBT = 5
STARTING_GARDENERS = 3
JOB_FAIR = 4
WAGES = (0, 1, 3, 7, 12)
LOAN = 10
DEBT_PRICE = 12
INTEREST_PRICE = 3
INTEREST_PER_DEBT = 4
DEBT_LIMIT = 30
"""A house rule: without a limit on voluntary loans, a game need never end."""

RESEARCH_PRICES = {1: 0, 2: 4, 3: 10}
TRACK_LENGTH = 10
EXTRA_DRAW_PRICE = 5
SUPPLIES_PRICE = 7
PRESENT_GARDENERS = {1: 2, 2: 3}
GREENHOUSES = 12
SKILL_COPIES = 3
SLOT_SIZE = 3
GARDENER_CARE = 3
POWER_NEEDED = 2
BIG_ROBOTS_TURN = 4
SMALL_ROBOTS_STRADDLE = 6
TILES_KEPT = 2
MILESTONE_FLAGS = 2
AWARD_OVERFLOW_VP = 3
