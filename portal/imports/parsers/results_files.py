"""The entry point for results: detects a file's format from its content, and parses it."""

import re

from portal.imports.parsers import limits
from portal.imports.parsers.bgg import bgg_games
from portal.imports.parsers.bgstats import bgstats_games
from portal.imports.parsers.columns import correct_roles, find_table, report_columns
from portal.imports.parsers.cross_checks import question_columns
from portal.imports.parsers.datatypes import Choices, Reading, Rules, UnreadableFile
from portal.imports.parsers.headings import ROLES
from portal.imports.parsers.layouts import gather_games
from portal.imports.parsers.role_guessing import guess_roles
from portal.imports.parsers.rows import read_text, text_rows
from portal.imports.parsers.titles import TitleFilter
from portal.imports.parsers.validation import check_games
from portal.imports.parsers.workbooks import is_workbook, workbook_rows

JSON = re.compile(r'\s*(?://[^\n]*\n\s*)?(?:\{|\[\s*[\[\]{"])')
XML = re.compile(r"\s*<(?:[?!]|plays|html)")


def read_results(data: bytes, rules: Rules, choices: Choices | None = None) -> Reading:
    """Parse a file of results. A bad file does not raise: it gives a Reading with faults."""
    choices, reading = choices or Choices(), Reading()
    titles = TitleFilter(rules, choices, reading)
    try:
        limits.check_size(len(data))
        _read_games(data, rules, choices, titles, reading)
        titles.ask_if_none_found()
        if reading.is_valid and not reading.games and not reading.skipped:
            reading.fault(0, "The file has no games.")
    except UnreadableFile as error:
        reading.fault(error.line, str(error))
    return reading.close()


def _read_games(
    data: bytes, rules: Rules, choices: Choices, titles: TitleFilter, reading: Reading
) -> None:
    if is_workbook(data):
        rows = workbook_rows(data, choices, reading)
    else:
        text = read_text(data, choices, reading)
        if JSON.match(text) or XML.match(text):
            read = bgstats_games if JSON.match(text) else bgg_games
            check_games(read(text, titles, reading), rules, choices, reading)
            return
        rows = text_rows(text)
    table = find_table(rows, choices, reading)
    correct_roles(table, ROLES, choices, reading)
    guess_roles(table, rules, choices, reading)
    report_columns(table, reading)
    if reading.questions:  # While columns are in doubt, any faults would be misleading.
        return
    checked = check_games(gather_games(table, titles, choices, reading), rules, choices, reading)
    question_columns(table, checked, reading)
