"""The bots of Pollinators."""

from bots.policy import stepwise
from bots.pollinators import easy
from bots.pollinators.search import Planner
from bots.pollinators.value import PollinatorsValue

VALUE = PollinatorsValue.trained()

BOTS = {
    "easy": stepwise(easy.choose),
    "medium": Planner(VALUE, width=4, nodes=200),
    "hard": Planner(VALUE, width=60, nodes=600, shortlist=3),
}
