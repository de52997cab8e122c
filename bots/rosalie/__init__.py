"""Rosalie's bots."""

from bots.policy import stepwise
from bots.rosalie import easy
from bots.rosalie.evaluation import RosalieEvaluation
from bots.rosalie.player import Player

EVALUATION = RosalieEvaluation.fitted()

BOTS = {
    "easy": stepwise(easy.choose),
    "medium": Player(EVALUATION, width=4),
    "hard": Player(EVALUATION, width=12),
}
