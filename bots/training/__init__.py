"""Training a value function by self-play and temporal differences. It knows no game."""

from bots.training.episodes import Episode, Recorder
from bots.training.trainer import Course, Trainer

__all__ = ["Course", "Episode", "Recorder", "Trainer"]
