"""Finds the player and score columns in a table that has two or more players in each row.

A side is the part of a heading that says whose column it is, such as "red" in "Red points".
"""

from statistics import median

from portal.imports.parsers.columns import SAMPLE_ROWS, DataTable
from portal.imports.parsers.datatypes import Reading
from portal.imports.parsers.headings import OPPONENT, SEAT_ROLES, STAGES, plain, split_side
from portal.imports.parsers.name_lists import parts_of
from portal.imports.parsers.outcomes import are_outcomes, are_result_words
from portal.imports.parsers.text import fold, words

MOSTLY = 0.9
PLAYER_LISTS = ("players", "participants", "joueurs", "jugadores", "giocatori", "spelers")


def find_sides(table: DataTable, reading: Reading) -> None:
    _find_players_by_heading(table)
    _find_pair(table)
    _find_losers(table, reading)
    _find_opponent(table, reading)
    if len(table.having("player", "finisher")) > 1:
        _find_fields(table)
        _find_missing_scores(table)


def _text_columns(table: DataTable) -> list[int]:
    unknown = table.unfamiliar()
    return [c for c in unknown if table.holds_text(c) and not are_outcomes(table.sample(c))]


def _find_players_by_heading(table: DataTable) -> None:
    """Find player columns by their sides: "Red" holds players if "Red points" holds numbers."""
    sides = [split_side(heading) for heading in table.headings]
    scored = {
        s for c, (s, role) in enumerate(sides) if role in SEAT_ROLES and table.holds_numbers(c)
    }
    for column in table.guessed("winner"):
        if sides[column][0] in scored and not table.having("player") and len(scored) > 1:
            table.guess(column, "finisher")
    named = {sides[column][0] for column in table.having("player", "finisher")}
    texts = [c for c in _text_columns(table) if sides[c][1] in (None, "player")]
    labelled = [column for column in texts if sides[column][1] == "player"]
    for column in texts:
        side = sides[column][0]
        is_rival = side.rstrip(" 123") == OPPONENT
        is_own = not side and bool(table.headings[column]) and not named
        is_labelled = column in labelled and len(labelled) > 1 and not named
        if side not in named and (is_rival or is_own or is_labelled or (side and side in scored)):
            table.guess(column, "finisher" if side in ("winner", "loser") else "player")
    for column in table.guessed("ignore") if not table.having("player", "finisher") else ():
        if plain(table.headings[column]) in PLAYER_LISTS and table.holds_text(column):
            table.guess(column, "player")


def _find_pair(table: DataTable) -> None:
    """Two columns of text beside a result, as in "White, Black, 1-0", are the two players."""
    texts = sorted(_text_columns(table) + table.guessed("team"))
    has_result = len(table.having("score")) == 2 or any(
        are_result_words(table.sample(column)) for column in table.unfamiliar()
    )
    if len(texts) == 2 and has_result and not table.having("player", "finisher"):
        for column in texts:
            table.guess(column, "player")


def _names(table: DataTable, *columns: int) -> list[set[str]]:
    """For each of the first rows, the names in these columns."""
    return [
        {fold(name) for c in columns for name in (row.cells[c], *parts_of(row.cells[c]))} - {""}
        for row in table.rows[:SAMPLE_ROWS]
    ]


def _is_beside(table: DataTable, column: int, players: list[int]) -> bool:
    """Whether a column never names a player of its own row."""
    rows = zip(_names(table, column), _names(table, *players), strict=True)
    return all(own.isdisjoint(others) for own, others in rows)


def _shares_names(table: DataTable, column: int, players: list[int]) -> bool:
    return not set().union(*_names(table, column)).isdisjoint(set().union(*_names(table, *players)))


def _find_losers(table: DataTable, reading: Reading) -> None:
    """Find the losers' column: one of names that never include the winner of the same row."""
    winners, players = table.guessed("winner"), table.having("player")
    if len(winners) != 1 or len(players) > 1 or table.having("finisher"):
        return
    if not table.holds_text(winners[0]) or are_outcomes(table.sample(winners[0])):
        return
    if len(set(table.sample(winners[0]))) == 1 and len(table.rows) > 1 and players:
        return  # One repeated word is a flag in an unknown language, and not a name.
    for column in players or _text_columns(table):
        if not _is_beside(table, column, winners):
            if not players and any(parts_of(cell)[1:] for cell in table.sample(column)):
                table.guess(column, "player")
        elif split_side(table.headings[column])[0] == OPPONENT or _shares_names(
            table, column, winners
        ):
            table.guess(winners[0], "finisher")
            table.guess(column, "finisher")
        elif not players and not any(map(table.holds_numbers, table.unfamiliar())):
            table.ask(reading, column, "may hold those whom the winner beat", "finisher")


def _find_opponent(table: DataTable, reading: Reading) -> None:
    """Find an unused column of names that holds the opponent, or ask if that is unclear."""
    players = table.having("player", "finisher")
    if not players or not table.holds_text(players[0]):
        return
    spare = _spare_scores(table)
    # Where games have numbers of their own, rows are grouped without a guess.
    numbered = any(
        plain(table.headings[c]).partition(" ")[0] not in STAGES for c in table.having("number")
    )
    for column in _text_columns(table):
        if not _is_beside(table, column, players):
            continue
        shared = _shares_names(table, column, players)
        if len(players) > 1:
            if shared:
                table.ask(reading, column, "has players' names", table.roles[players[-1]])
            continue
        heading = set(words(table.headings[column]).split())
        has_score = any(heading & set(words(table.headings[c]).split()) for c in spare)
        if has_score or (shared and spare) or _is_mutual(table, column, players[0]):
            table.guess(column, "player")
            reading.remark(0, f"{table.name(column)} is read as the opponent.")
            return
        if not numbered and (shared or len(spare) == 1):
            table.ask(reading, column, "may name an opponent", "player")


def _is_mutual(table: DataTable, column: int, player: int) -> bool:
    """Whether, if Ann's row names Bo, a row of Bo's names Ann."""
    pairs = {(fold(row.cells[player]), fold(row.cells[column])) for row in table.rows}
    return sum((other, one) in pairs for one, other in pairs) >= MOSTLY * len(pairs)


def _find_fields(table: DataTable) -> None:
    """Give roles to the remaining columns whose headings name a player's side."""
    sides = {split_side(table.headings[c])[0] for c in table.having("player", "finisher")}
    for column in table.unfamiliar():
        side, role = split_side(table.headings[column])
        is_for_or_against = side in ("", OPPONENT) and OPPONENT in sides and role is None
        if side in sides and role in (*SEAT_ROLES, "winner") and side:
            is_score = role == "winner" and not are_outcomes(table.sample(column))
            table.guess(column, "score" if is_score else role)
        elif is_for_or_against and table.headings[column] and table.holds_numbers(column):
            table.guess(column, "score")


def _find_missing_scores(table: DataTable) -> None:
    """If only some players have a score column, take unused columns of similar numbers."""
    missing = len(table.having("player", "finisher")) - len(table.having("score"))
    if len(spare := _spare_scores(table)) == missing:
        for column in spare:
            table.guess(column, "score")


def _spare_scores(table: DataTable) -> list[int]:
    """The unused columns whose numbers are on the same scale as the scores."""
    scores = [number for column in table.having("score") for number in table.numbers(column)]
    if not scores:
        return []
    spread = max(max(scores) - min(scores), abs(median(scores)) / 2, 3)
    return [
        column
        for column in table.unfamiliar()
        if table.holds_numbers(column)
        and table.numbers(column)
        and abs(median(table.numbers(column)) - median(scores)) <= spread
    ]
