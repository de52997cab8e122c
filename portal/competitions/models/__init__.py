from portal.competitions.models.competition import Competition, Entry
from portal.competitions.models.deals import Attempt, Deal
from portal.competitions.models.log import LogLine
from portal.competitions.models.play import Fixture, LadderEvent, Nudge, Report, Round, Side

__all__ = [
    "Attempt",
    "Competition",
    "Deal",
    "Entry",
    "Fixture",
    "LadderEvent",
    "LogLine",
    "Nudge",
    "Report",
    "Round",
    "Side",
]
