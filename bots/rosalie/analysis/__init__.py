"""Hints and reviews for Rosalie."""

from bots.rosalie import VALUE
from bots.rosalie.analysis.analyst import RosalieAnalyst

ANALYST = RosalieAnalyst(VALUE)
