"""The bots of Pollinators."""

from bots.policy import stepwise
from bots.pollinators import easy
from bots.pollinators.evaluation import PollinatorsEvaluation
from bots.search import Beam, Lookahead

EVALUATION = PollinatorsEvaluation.fitted()

BOTS = {
    "easy": stepwise(easy.choose),
    "medium": Beam(EVALUATION, width=3, nodes=200, seconds=0.2),
    "hard": Lookahead(
        Beam(EVALUATION, width=16, nodes=800, seconds=0.2),
        rivals=easy.choose,
        lines=4,
        margin=2,
        next_width=2,
        nodes=2000,
        seconds=0.2,
    ),
}
