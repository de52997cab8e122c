"""Plays bots against each other, and reports how they did."""

from bots.arena.journal import JournalError
from bots.arena.report import report
from bots.arena.series import Outcome, Series, play_series
from bots.arena.text import as_text

__all__ = ["JournalError", "Outcome", "Series", "as_text", "play_series", "report"]
