"""Guesses each column's role from its heading, and checks the guess against its values."""

import re

from portal.imports.parsers.columns import DataTable
from portal.imports.parsers.datatypes import Choices, Reading, Rules
from portal.imports.parsers.dates import split_date_and_time
from portal.imports.parsers.derived_columns import drop_derived_columns
from portal.imports.parsers.headings import (
    LOOSE_NUMBERS,
    OPPONENT,
    RESULTS,
    ROLE_BY_HEADING,
    SEAT_ROLES,
    WINNING,
    owner_of,
    plain,
    role_of,
    seat_of,
    split_side,
)
from portal.imports.parsers.outcomes import are_outcomes, are_result_words
from portal.imports.parsers.seats import numbers_in
from portal.imports.parsers.sides import find_sides
from portal.imports.parsers.text import words

MOSTLY = 0.9
PLACE = re.compile(r"[=#T]?[1-6](?:\D*|[.,][05]0*)")
NOT_OF_PLAY = re.compile(r"birth|born|dob|geb|join|since|regist|export|updat|modif")
NUMBERED_DAYS = ((25_000, 75_000), (1970_00_00, 2100_00_00))


def guess_roles(table: DataTable, rules: Rules, choices: Choices, reading: Reading) -> None:
    """Give a role to each column that the organiser has not given one."""
    for column, heading in enumerate(table.headings):
        # An empty column gets no role, unless it is a numbered seat such as "Player 3".
        if not table.rows or table.sample(column) or seat_of(heading) is not None:
            table.guess(column, role_of(heading) or "ignore")
    titles = {words(title) for title in (choices.title, rules.title, *rules.other_titles) if title}
    for column in table.guessed("number"):
        if any(words(value) in titles for value in set(table.values(column))):
            table.guess(column, "title")
    for column in table.guessed("place"):
        # Text under "Place" may be the venue, and under "Place 2" the runner-up's name.
        if table.sample(column) and not table.holds_numbers(column):
            is_ranked = seat_of(table.headings[column]) and not table.having("player")
            table.guess(column, "finisher" if is_ranked else "ignore")
    _guess_date_column(table, reading)
    if table.having("finisher"):
        _prefer(table, table.having("player"), table.having("finisher"))
    _demote(table, "player", ["username", "user", "nickname", "nick", "member"])
    _take_winner_as_finisher(table)
    find_sides(table, reading)
    _take_winner_as_finisher(table)
    named = [c for c in table.having("player", "finisher") if table.sample(c)]
    results = [c for c in table.having("score", "place") if plain(table.headings[c]) != "total"]
    # A column of players may hold numbers, but only if the results have a column too.
    if not named or (not results and all(map(table.holds_numbers, named))):
        _guess_player_columns(table, reading)
    else:
        _guess_result_column(table, scored=bool(results))
        _drop_stray_results(table, rules)
    if not rules.characters:
        for column in table.having("character", "own_character"):
            table.guess(column, "ignore")
    _resolve_duplicate_roles(table)


def _take_winner_as_finisher(table: DataTable) -> None:
    """Beside columns such as "2nd" or "Loser", a "Winner" column of names is the first finisher."""
    if table.having("finisher") and not table.having("player"):
        for column in table.guessed("winner"):
            if not are_outcomes(table.sample(column)):
                table.guess(column, "finisher")


def _guess_date_column(table: DataTable, reading: Reading) -> None:
    """Choose the date column by its values, if no column with a date heading holds dates."""
    headed = table.having("date")
    dated = [column for column in headed if table.holds_dates(column) or column in table.chosen]
    if not dated:
        found = [
            column
            for column in table.guessed("ignore", "time", "number")
            if not NOT_OF_PLAY.search(words(table.headings[column]))
            and (table.holds_dates(column) or _holds_serial_dates(table, column))
        ]
        days = {tuple(split_date_and_time(cell)[0] for cell in table.sample(c)) for c in found}
        if len(days) > 1:
            table.ask(reading, found[0], "is one of several columns of dates", "date")
        dated = found[:1]
        for column in dated:
            table.guess(column, "date")
            reading.remark(0, f"{table.name(column)} is read as the date.")
    _prefer(table, dated, [column for column in headed if column not in dated])


def _holds_serial_dates(table: DataTable, column: int) -> bool:
    """Numbers such as 46095 and 20260314 are dates only if the heading says so."""
    numbers, heading = table.numbers(column), words(table.headings[column]).split()
    if not numbers or not any(ROLE_BY_HEADING.get(word) == "date" for word in heading):
        return False
    return any(low < min(numbers) and max(numbers) < high for low, high in NUMBERED_DAYS)


def _are_places(cells: list[str]) -> bool:
    return sum(bool(PLACE.fullmatch(cell)) for cell in cells) > MOSTLY * len(cells)


def _guess_player_columns(table: DataTable, reading: Reading) -> None:
    """Detect the layout with a column per player, whose headings are the players' names.

    Even a known heading, such as "Nick", is taken as a name if the column holds numbers.
    """
    owners = {
        column: owner_of(table.headings[column])[1]
        for column in table.guessed("ignore", "player")
        if table.headings[column] and role_of(table.headings[column]) in (None, "player")
    }
    players = [c for c in owners if table.holds_numbers(c) or are_result_words(table.sample(c))]
    if len(players + table.having("own_score", "own_place")) < 2:
        return
    for column in table.having("player", "position", "team", *SEAT_ROLES):
        table.guess(column, "ignore")
    placed = [column for column in players if _are_places(table.sample(column))]
    places = len(placed) > len(players) * 2 / 3 or (
        len(placed) > 1 and _rank_each_row(table, placed)
    )
    for column, role in owners.items():
        if (role or column in players) and table.sample(column):
            table.guess(column, f"own_{role or ('place' if places else 'score')}")
            if places and not role and column not in placed:
                table.ask(reading, column, "has numbers unlike the places", "own_place", "number")
    drop_derived_columns(table, reading)


def _rank_each_row(table: DataTable, columns: list[int]) -> bool:
    return all("1" in (row.cells[column] for column in columns) for row in table.rows)


def _guess_result_column(table: DataTable, *, scored: bool) -> None:
    """Find a column headed "Result", or one of wins and losses under any heading."""
    seats = len(table.having("player", "finisher"))
    for column in table.unfamiliar():
        heading, sample = table.headings[column], table.sample(column)
        is_result = plain(heading) in RESULTS
        if table.having("finisher") and not (is_result and not scored):
            continue
        if are_result_words(sample) or (
            are_outcomes(sample) and (is_result or WINNING.search(words(heading)))
        ):
            if not table.having("winner", "finisher"):
                table.guess(column, "winner")
        elif is_result and not scored:
            if seats > 1 and all(numbers_in(cell)[1:] for cell in sample):
                table.guess(column, "score")
            elif seats == 1 and table.holds_numbers(column):
                table.guess(column, "place" if _are_places(sample) else "score")
            elif not table.having("winner", "finisher"):
                table.guess(column, "winner")


def _drop_stray_results(table: DataTable, rules: Rules) -> None:
    """Ignore false results: a "Rank" that is a row number or ladder place, or "Points" at stake."""
    players, finishers = table.having("player", "finisher"), table.having("finisher")
    has_result = bool(table.having("score", "winner"))
    for column in table.guessed("place"):
        numbers = table.numbers(column)
        beyond = sum(number > rules.most_seats + 1 for number in numbers) > len(numbers) / 4
        counts_rows = len(numbers) > rules.most_seats and numbers == [*range(1, len(numbers) + 1)]
        is_stray = len(table.having("place")) == 1 and len(players) > 1
        if finishers or (
            has_result and (beyond or is_stray or (counts_rows and _has_games(table)))
        ):
            table.guess(column, "ignore")
    scores = table.guessed("score")
    if len(scores) == 1 and len(players) > 1 and (finishers or table.having("winner")):
        [column] = scores
        is_list = any(numbers_in(cell)[1:] for cell in table.sample(column))
        sides = {split_side(table.headings[player])[0] for player in players}
        if not is_list and split_side(table.headings[column])[0] not in sides:
            table.guess(column, "ignore")


def _has_games(table: DataTable) -> bool:
    """Whether the rows belong to more than one game."""
    return any(len(set(table.sample(column))) > 1 for column in table.having("number", "date"))


def _demote(table: DataTable, role: str, vague: list[str]) -> None:
    """Ignore a role's columns that have a vague heading, if another has a clearer one."""
    columns = table.having(role)
    weak = [column for column in columns if plain(table.headings[column]) in vague]
    _prefer(table, [column for column in columns if column not in weak], weak)


def _resolve_duplicate_roles(table: DataTable) -> None:
    """Where several columns have one role, keep those with the more specific heading."""
    _demote(table, "number", LOOSE_NUMBERS)
    _demote(table, "date", ["day", "played", "when"])
    _demote(table, "date", ["timestamp", "zeitstempel", "horodateur"])
    players = table.having("player", "finisher")
    if len(players) == 1:
        _demote(table, "score", ["total", "points", "pts", "punkte"])
        _demote(table, "place", ["position", "pos"])
    elif not any(OPPONENT in split_side(table.headings[column])[0] for column in players):
        for role in ("player", "score", "place"):
            columns = table.having(role)
            seated = [column for column in columns if seat_of(table.headings[column])]
            if len(seated) > 1:
                _prefer(table, seated, [column for column in columns if column not in seated])


def _prefer(table: DataTable, better: list[int], worse: list[int]) -> None:
    """Ignore the `worse` columns, if there are any `better` ones."""
    for column in worse if better else ():
        table.guess(column, "ignore")
