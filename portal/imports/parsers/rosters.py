"""Parses a roster: a table with a column of names, or a plain list of names."""

from portal.imports.parsers import limits
from portal.imports.parsers.columns import DataTable, correct_roles, find_table, report_columns
from portal.imports.parsers.datatypes import Choices, Reading, RosterEntry, UnreadableFile
from portal.imports.parsers.headings import NAME_PARTS, ROSTER_ROLES, plain, role_of
from portal.imports.parsers.names import accented, check_name
from portal.imports.parsers.rows import Row, read_text, text_rows
from portal.imports.parsers.text import fold, quote
from portal.imports.parsers.workbooks import is_workbook, workbook_rows

ROSTER_LAYOUT = "a list of names"


def read_roster(data: bytes, choices: Choices | None = None) -> Reading:
    """Parse a roster. A bad file does not raise: it gives a Reading with faults."""
    choices, reading = choices or Choices(), Reading(layout=ROSTER_LAYOUT)
    try:
        limits.check_size(len(data))
        if is_workbook(data):
            rows = workbook_rows(data, choices, reading)
        else:
            rows = text_rows(read_text(data, choices, reading))
        table = _table(rows, choices, reading)
        correct_roles(table, ROSTER_ROLES, choices, reading)
        report_columns(table, reading)
        _read_names(table, reading)
        reading.accented = accented(entry.name for entry in reading.roster)
    except UnreadableFile as error:
        reading.fault(error.line, str(error))
    return reading.close()


def _role(heading: str) -> str:
    for role, headings in NAME_PARTS.items():
        if plain(heading) in headings:
            return role
    plural = plain(heading) in ("players", "names", "members")
    return "player" if plural or role_of(heading) == "player" else "ignore"


def _table(rows: list[Row], choices: Choices, reading: Reading) -> DataTable:
    top = rows[: limits.HEADER_SEARCH_ROWS]
    headed = [row for row in top if any(_role(cell) != "ignore" for cell in row.cells)]
    if rows and not headed and not choices.header_line:
        limits.check_rows(len(rows))
        width = max(len(row.cells) for row in rows)
        limits.check_cells(len(rows) * width)
        for row in rows:
            row.cells.extend([""] * (width - len(row.cells)))
        table = DataTable([""] * width, rows, ["ignore"] * width)
        used = [column for column in range(width) if any(table.values(column))]
        if len(used) == 1:
            table.roles[used[0]] = "player"
        return table
    widest = max(headed, key=lambda row: sum(map(bool, row.cells)), default=Row(0, []))
    table = find_table(rows, Choices(header_line=choices.header_line or widest.line), reading)
    table.roles = [_role(heading) for heading in table.headings]
    names = table.having("player")
    if names and table.having("first_name") and not table.having("last_name"):
        table.roles[names[0]] = "last_name"  # As in "Vorname, Name".
    for column in names[1:]:
        table.roles[column] = "ignore"
    return table


def _read_names(table: DataTable, reading: Reading) -> None:
    columns = table.having("player")[:1] or table.having("first_name") + table.having("last_name")
    if not columns:
        raise UnreadableFile("No column holds the names. Head it “name”, or choose it.")
    lines: dict[str, int] = {}
    for row in table.rows:
        name = " ".join(row.cells[column] for column in columns).strip()
        try:
            check_name(name)
        except ValueError as error:
            reading.fault(row.line, str(error))
            continue
        if (first := lines.setdefault(fold(name), row.line)) == row.line:
            reading.roster.append(RosterEntry(row.line, name))
        else:
            reading.skip(row.line, f"{quote(name)} is on line {first} already.")
    if not table.rows:
        reading.fault(0, "The file has no names.")
