"""Pollinators: plant a garden over four days and nights, and attract the animals that visit it."""

from games.pollinators.game import Pollinators

__all__ = ["GAME"]

GAME = Pollinators()
