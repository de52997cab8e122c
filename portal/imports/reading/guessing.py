"""Guesses each column's role, from its heading and from what stands under it."""

import re
from itertools import islice

from portal.imports.reading.columns import Table
from portal.imports.reading.findings import Choices, Rules
from portal.imports.reading.headings import (
    LOOSE_NUMBERS,
    SEAT_ROLES,
    owner_of,
    plain,
    role_of,
    seat_of,
)
from portal.imports.reading.numbers import is_number
from portal.imports.reading.text import words

SAMPLE_CELLS = 200
MOSTLY = 0.9
PLACE = re.compile(r"[=#T]?[1-6](?:\D*|[.,]0+)")
RESULTS = ("result", "outcome", "ergebnis", "resultat", "resultado")


def guess_roles(table: Table, rules: Rules, choices: Choices) -> None:
    guesses = [role_of(heading) for heading in table.headings]
    filled = [next(table.values(column), None) is not None for column in range(len(guesses))]
    table.roles = [guess or "ignore" for guess in guesses]
    titles = {words(title) for title in (choices.title, rules.title, *rules.other_titles) if title}
    for column in table.having("number"):
        if any(words(value) in titles for value in set(table.values(column))):
            table.roles[column] = "title"
    if table.having("finisher"):
        _prefer(table, table.having("player"), table.having("finisher"))
        for column in table.having("winner") if table.having("finisher") else ():
            table.roles[column] = "finisher"
    named = [c for c in table.having("player", "finisher") if _sample(table, c)]
    results = [c for c in table.having("score", "place") if plain(table.headings[c]) != "total"]
    # Players may be known by numbers, but then their results have a column.
    if not named or (not results and all(_holds_numbers(table, column) for column in named)):
        _guess_player_columns(table, guesses)
    elif not results:
        _guess_result_column(table)
    # "Player 3" of a form keeps its role while nobody has sat there.
    for column, heading in enumerate(table.headings):
        if table.rows and not filled[column] and seat_of(heading) is None:
            table.roles[column] = "ignore"
    if not rules.characters:
        for column in table.having("character", "own_character"):
            table.roles[column] = "ignore"
    _settle_rivals(table)


def _sample(table: Table, column: int) -> list[str]:
    return list(islice(table.values(column), SAMPLE_CELLS))


def _holds_numbers(table: Table, column: int) -> bool:
    sample = _sample(table, column)
    return bool(sample) and sum(map(is_number, sample)) >= len(sample) / 2


def _are_places(cells: list[str]) -> bool:
    return sum(bool(PLACE.fullmatch(cell)) for cell in cells) > MOSTLY * len(cells)


def _guess_player_columns(table: Table, guesses: list[str | None]) -> None:
    """A heading such as "Nick" is a player's own if numbers stand under it."""
    owners = {
        column: owner_of(heading)[1]
        for column, heading in enumerate(table.headings)
        if heading and guesses[column] in (None, "player")
    }
    players = [column for column in owners if _holds_numbers(table, column)]
    if len(players) < 2:
        return
    for column in table.having("player", "position", *SEAT_ROLES):
        table.roles[column] = "ignore"
    places = _are_places([cell for column in players for cell in _sample(table, column)])
    for column, role in owners.items():
        if role or column in players:
            table.roles[column] = f"own_{role or ('place' if places else 'score')}"


def _guess_result_column(table: Table) -> None:
    for column, heading in enumerate(table.headings):
        if plain(heading) in RESULTS and (sample := _sample(table, column)):
            role = "place" if _are_places(sample) else "score"
            table.roles[column] = role if _holds_numbers(table, column) else "winner"


def _settle_rivals(table: Table) -> None:
    """Where two headings suggest one role, keep the more telling."""

    def demote(role: str, vague: list[str]) -> None:
        columns = table.having(role)
        weak = [column for column in columns if plain(table.headings[column]) in vague]
        _prefer(table, [column for column in columns if column not in weak], weak)

    demote("number", LOOSE_NUMBERS)
    demote("date", ["day", "played", "when"])
    demote("date", ["timestamp", "zeitstempel", "horodateur"])
    demote("player", ["username", "user", "nickname", "nick", "member"])
    if len(table.having("player", "finisher")) == 1:
        demote("score", ["total", "points", "pts", "punkte"])
        demote("place", ["position", "pos"])
    else:
        for role in ("player", "score", "place"):
            columns = table.having(role)
            seated = [column for column in columns if seat_of(table.headings[column])]
            _prefer(table, seated, [column for column in columns if column not in seated])


def _prefer(table: Table, better: list[int], worse: list[int]) -> None:
    for column in worse if better else ():
        table.roles[column] = "ignore"
