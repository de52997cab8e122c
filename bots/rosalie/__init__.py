"""Rosalie's bots."""

from bots.policy import stepwise
from bots.rosalie import easy
from bots.rosalie.evaluation import RosalieEvaluation
from bots.rosalie.lookahead import Planner
from bots.rosalie.player import Player

EVALUATION = RosalieEvaluation.fitted()

BOTS = {
    "easy": stepwise(easy.choose),
    "medium": Player(EVALUATION, width=4),
    "hard": Planner(EVALUATION, width=3, paths=6, depth=5, nodes=5000, seconds=1.8),
}
