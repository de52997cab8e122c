"""Rosalie: seven seasons of breeding and selling roses, for one to four players."""

from games.rosalie.game import Rosalie

GAME = Rosalie()
