"""Skips the games that give no result: byes, team games, unplayed games and wrong seat counts."""

from collections import defaultdict

from portal.imports.parsers.datatypes import ROW_PER_SEAT, Choices, RawGame, RawSeat, Reading, Rules
from portal.imports.parsers.numbers import number_in
from portal.imports.parsers.text import fold, quote, words

IN_TEAMS = "It was played in teams."
BYE = "It is a bye."
EMPTY_SEATS = frozenset(
    [
        *["bye", "free", "freilos", "spielfrei", "frei", "exempt", "descanso", "descansa", "libre"],
        *["riposo", "vrij", "dummy", "ghost", "nobody", "no one", "no opponent", "empty", "vacant"],
        *["walkover", "w o", "forfeit", "no show", "tbd"],
    ]
)
NO_RESULTS = frozenset(
    [
        *["dnf", "dns", "dq", "abandoned", "aborted", "cancelled", "canceled", "postponed"],
        *["unfinished", "void", "abgebrochen", "bye", "walkover", "w o", "wo", "forfeit", "ff"],
        "tbd",
    ]
)
ANSWERS = {"nobody": "A bye or an empty seat", "player": "A player"}
LEAST_REAL_SCORE = 10
"""If the best score in a game is below this, a player with 0 is not suspected of being a bye."""


def is_no_result(cell: str) -> bool:
    return cell == "?" or (cell[:1].isalpha() and words(cell) in NO_RESULTS)


def usable_games(
    games: list[RawGame], rules: Rules, choices: Choices, reading: Reading
) -> list[RawGame]:
    """Return the games worth validating, and note why each other one is skipped or faulty."""
    nobody = _empty_seats(games, choices, reading)
    usable, wrong_size = [], []
    for game in games:
        seats = [seat for seat in game.seats if fold(seat.player) not in nobody]
        is_bye, game.seats = len(seats) < min(2, len(game.seats)), seats
        if game.faults and choices.skip_faulty:
            reading.skip(game.line, game.faults[0].text)
        elif game.faults:
            reading.faults += game.faults
        elif reason := BYE if is_bye else game.unusable or _reason(game, reading):
            reading.skip(game.line, reason)
        elif 2 <= len(seats) <= rules.most_seats:
            usable.append(game)
        else:
            wrong_size.append(game)
    # A wrong seat count is a fault if the rows were probably grouped wrongly: that is, if the game
    # has no number, or most games have a wrong count.
    misread = reading.layout == ROW_PER_SEAT and not choices.skip_faulty
    mostly_wrong = len(wrong_size) > len(usable)
    for game in wrong_size:
        if len(game.seats) > 1:
            most = f"{rules.title} takes up to {rules.most_seats}"
            cause = f"It has {len(game.seats)} players, and {most}."
            advice, doubtful = "Give each game its own number.", not game.number
        else:
            cause = "It has only one player." if game.seats else "It has no players."
            advice, doubtful = "Check its number and date.", False
        if misread and (mostly_wrong or doubtful):
            reading.fault(game.line, f"{cause} {advice}")
        else:
            reading.skip(game.line, cause)
    return usable


def _reason(game: RawGame, reading: Reading) -> str:
    """Why a game has no usable result, or "" if it has one."""
    seats = game.seats
    for seat in seats:
        for cell in (seat.score, seat.place):
            if is_no_result(cell):
                return f"The result of {quote(seat.player)} is {quote(cell)}."
    if len(seats) < 2:
        return ""
    # An app fills in 0 for a score that nobody typed.
    unset = ("",) if reading.source == "table" else ("", "0")
    if all(seat.score in unset and not seat.place and not seat.won for seat in seats):
        return "It has no result."
    return IN_TEAMS if _are_in_teams(seats) else ""


def _are_in_teams(seats: list[RawSeat]) -> bool:
    """Whether players share both a team and a result. Members of one team may also be opponents."""
    teams: dict[str, list[tuple[str, float]]] = defaultdict(list)
    flagged = any(seat.won for seat in seats)
    for seat in seats:
        if seat.team:
            teams[fold(seat.team)].append((seat.place or ("" if flagged else seat.score), seat.won))
    shared = [results for results in teams.values() if len(results) > 1]
    return (
        bool(shared)
        and all(len(set(results)) == 1 for results in shared)
        and all(s.team for s in seats)
    )


def _empty_seats(games: list[RawGame], choices: Choices, reading: Reading) -> set[str]:
    """The names that stand for an empty seat. A real player called Bye sometimes wins or scores."""
    seated: dict[str, list[tuple[RawSeat, RawGame]]] = defaultdict(list)
    for game in games:
        for seat in game.seats:
            seated[fold(seat.player)].append((seat, game))
    answers = {fold(name): answer for name, answer in choices.answers.items()}
    nobody = {name for name in seated if answers.get(name) == "nobody"}
    for name, appearances in seated.items():
        if not name or answers.get(name) in ANSWERS or any(_has_won(s) for s, _ in appearances):
            continue
        scores = {number_in(seat.score) or 0 for seat, _ in appearances}
        if words(name).rstrip(" 0123456789") in EMPTY_SEATS:
            if scores == {0} or (
                len(scores) == 1 and not any(_leads(*each) for each in appearances)
            ):
                nobody.add(name)
        elif scores == {0}:
            best = {
                max(number_in(seat.score) or 0 for seat in game.seats) for _, game in appearances
            }
            written = appearances[0][0].player
            if min(best) < LEAST_REAL_SCORE:
                continue
            if len(appearances) == 1:
                reading.remark(
                    appearances[0][0].line, f"{quote(written)} has no points. Is it a bye?"
                )
            elif len(best) == 1:  # A bye is worth the same to everyone.
                nobody.add(name)
                reading.remark(
                    0, f"{quote(written)} always loses by the same score, and is read as a bye."
                )
            else:
                reading.ask(written, f"{quote(written)} never scores. Who is that?", ANSWERS)
    return nobody


def _leads(seat: RawSeat, game: RawGame) -> bool:
    return all((number_in(seat.score) or 0) >= (number_in(s.score) or 0) for s in game.seats)


def _has_won(seat: RawSeat) -> bool:
    return bool(seat.won) or seat.place == "1"
