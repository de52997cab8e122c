"""Reads files of results and rosters. It needs no database and no settings."""

from portal.imports.reading.files import read_results
from portal.imports.reading.findings import (
    Choices,
    Note,
    PlayedGame,
    PlayedSeat,
    Reading,
    Rules,
)
from portal.imports.reading.rosters import read_roster

__all__ = [
    "Choices",
    "Note",
    "PlayedGame",
    "PlayedSeat",
    "Reading",
    "Rules",
    "read_results",
    "read_roster",
]
