"""Tells what kind of file it is from its content, and reads the results in it."""

import re

from portal.imports.reading import limits
from portal.imports.reading.bgg import bgg_games
from portal.imports.reading.bgstats import bgstats_games
from portal.imports.reading.columns import correct_roles, find_table
from portal.imports.reading.findings import Choices, Reading, Rules, Unreadable, WrittenGame
from portal.imports.reading.grids import read_text, text_rows
from portal.imports.reading.guessing import guess_roles
from portal.imports.reading.headings import ROLES
from portal.imports.reading.layouts import gather_games
from portal.imports.reading.results import check_games
from portal.imports.reading.titles import TitleFilter
from portal.imports.reading.workbooks import is_workbook, workbook_rows

JSON = re.compile(r'\s*(?://[^\n]*\n\s*)?(?:\{|\[\s*[\[\]{"])')
XML = re.compile(r"\s*<(?:[?!]|plays|html)")


def read_results(data: bytes, rules: Rules, choices: Choices | None = None) -> Reading:
    """Whatever the bytes are, the answer is a Reading: a bad file has faults."""
    choices, reading = choices or Choices(), Reading()
    titles = TitleFilter(rules, choices, reading)
    try:
        limits.check_size(len(data))
        check_games(_written_games(data, rules, choices, titles, reading), rules, choices, reading)
        titles.ask_if_none_found()
        if reading.sound and not reading.games and not reading.skipped:
            reading.fault(0, "The file has no games.")
    except Unreadable as error:
        reading.fault(error.line, str(error))
    return reading.close()


def _written_games(
    data: bytes, rules: Rules, choices: Choices, titles: TitleFilter, reading: Reading
) -> list[WrittenGame]:
    if is_workbook(data):
        rows = workbook_rows(data, choices, reading)
    else:
        text = read_text(data, choices, reading)
        if JSON.match(text):
            return bgstats_games(text, titles, reading)
        if XML.match(text):
            return bgg_games(text, titles, reading)
        rows = text_rows(text)
    table = find_table(rows, choices, reading)
    guess_roles(table, rules, choices)
    correct_roles(table, ROLES, choices, reading)
    return gather_games(table, titles, reading)
