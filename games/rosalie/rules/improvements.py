"""Automate, Develop and Hire: robots, land, Greenhouses and Gardeners."""

from collections.abc import Sequence

from engine.moves import Move, move
from games.rosalie.garden import HEIGHT, MAX_COLUMNS
from games.rosalie.rules.gains import check_milestone
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import BIG, GREENHOUSES, SMALL

ADVANCE_SMALL, ADVANCE_BIG = move("automate", SMALL), move("automate", BIG)
GARDEN_BOARD = move("garden-board")
GREENHOUSE = tuple(move("greenhouse", column + 1) for column in range(MAX_COLUMNS))


def automations(table: Table, estate: Estate) -> list[Move]:
    tracks = table.box.values.automation
    moves = [ADVANCE_SMALL] if estate.small_track < tracks.small_length else []
    if estate.big_track < len(tracks.big_care):
        moves.append(ADVANCE_BIG)
    return moves


@decision("automate", automatic=True)
def tracks_to_advance(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return automations(table, estate)


@effect("automate")
def automate(table: Table, estate: Estate, size: str) -> None:
    estate.pop()
    tracks = table.box.values.automation
    if size == BIG:
        estate.big_track += 1
        unlocked = tracks.big_robots.count(estate.big_track)
        estate.big_robots += unlocked
    else:
        estate.small_track += 1
        unlocked = tracks.small_robots.count(estate.small_track)
        if estate.small_track == tracks.small_length:
            unlocked += sum(ability.extra_small_robots for ability in estate.abilities)
        estate.small_robots += unlocked
    for _ in range(unlocked):
        for ability in estate.abilities:
            ability.on_robot(table, estate)
        check_milestone(table, estate)


def greenhouses_left(table: Table) -> int:
    return GREENHOUSES - sum([len(estate.greenhouses) for estate in table.estates])


def developments(table: Table, estate: Estate) -> list[Move]:
    columns = estate.columns
    moves = [GARDEN_BOARD] if columns < MAX_COLUMNS else []
    if greenhouses_left(table):
        moves += [GREENHOUSE[c] for c in range(columns) if c not in estate.greenhouses]
    return moves


@decision("develop", automatic=True)
def ways_to_develop(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return developments(table, estate)


@effect("garden-board")
def add_garden_board(table: Table, estate: Estate) -> None:
    estate.pop()
    estate.garden += (None,) * HEIGHT
    estate.features += (None,) * HEIGHT


@effect("greenhouse")
def add_greenhouse(table: Table, estate: Estate, column: int) -> None:
    estate.pop()
    estate.greenhouses = tuple(sorted((*estate.greenhouses, column - 1)))
    for ability in estate.abilities:
        ability.on_greenhouse(table, estate)
    check_milestone(table, estate)


def hire(table: Table, estate: Estate) -> None:
    estate.hired += 1
    estate.recruits += 1
    for ability in estate.abilities:
        ability.on_hire(table, estate)
    check_milestone(table, estate)
