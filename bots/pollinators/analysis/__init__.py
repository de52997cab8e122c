"""Hints and reviews for Pollinators."""

from bots.pollinators import VALUE
from bots.pollinators.analysis.analyst import PollinatorsAnalyst

ANALYST = PollinatorsAnalyst(VALUE)
