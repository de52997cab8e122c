"""Rosalie's bots. All three levels have one value function, and differ in how far they search."""

from bots.rosalie.lookahead import Planner
from bots.rosalie.player import Player
from bots.rosalie.value import RosalieValue

VALUE = RosalieValue.trained()

FINER_POINTS = ("rearrange", "trade")
BEYOND_A_BEGINNER = ("copy", "draw", "present", "repeat", *FINER_POINTS)

BOTS = {
    "easy": Player(VALUE, width=1, rows=3, whim=40, overlooks=BEYOND_A_BEGINNER),
    "medium": Player(VALUE, width=1, rows=3, whim=40, overlooks=FINER_POINTS),
    "hard": Planner(VALUE, width=4, rows=6, whim=3, paths=6, depth=6, nodes=2500, seconds=1.8),
}
