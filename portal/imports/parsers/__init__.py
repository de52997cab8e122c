"""Parses files of results and rosters, without using the database or the settings.

For a table of results, `results_files.read_results` runs these steps. `rows` or `workbooks` reads
the cells. `columns` finds the header. `role_guessing` decides what each column holds, which is
called its role. `layouts` groups the cells into RawGames, which are still text. `validation` turns
those into ParsedGames. `cross_checks` asks about columns that contradict the result.

`bgg` and `bgstats` read those programs' exports straight into RawGames. Every step reports its
faults, questions and remarks to one Reading.
"""

from portal.imports.parsers.datatypes import Choices, Note, ParsedGame, ParsedSeat, Reading, Rules
from portal.imports.parsers.results_files import read_results
from portal.imports.parsers.rosters import read_roster

__all__ = [
    "Choices",
    "Note",
    "ParsedGame",
    "ParsedSeat",
    "Reading",
    "Rules",
    "read_results",
    "read_roster",
]
