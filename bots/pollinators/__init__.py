"""The bots of Pollinators."""

from bots.policy import stepwise
from bots.pollinators import easy
from bots.pollinators.evaluation import PollinatorsEvaluation
from bots.search import Beam

EVALUATION = PollinatorsEvaluation.fitted()

BOTS = {
    "easy": stepwise(easy.choose),
    "medium": Beam(EVALUATION, width=4, nodes=200, seconds=0.2),
    "hard": Beam(EVALUATION, width=60, nodes=1500, seconds=0.2),
}
