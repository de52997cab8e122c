from portal.competitions.models.competition import Competition, Entry
from portal.competitions.models.play import Fixture, LadderEvent, LogLine, Nudge, Round, Side

__all__ = ["Competition", "Entry", "Fixture", "LadderEvent", "LogLine", "Nudge", "Round", "Side"]
