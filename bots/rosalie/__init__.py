"""Rosalie's bots."""

from bots.policy import stepwise
from bots.rosalie import easy

BOTS = {"easy": stepwise(easy.choose)}
