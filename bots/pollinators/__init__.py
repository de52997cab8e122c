"""The bots of Pollinators."""

from bots.policy import stepwise
from bots.pollinators import easy

BOTS = {"easy": stepwise(easy.choose)}
