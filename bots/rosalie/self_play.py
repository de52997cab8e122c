"""Games for fitting. Chance gifts and losses show what things are worth that play would miss."""

from random import Random
from typing import NamedTuple

from bots.rosalie.appraisal import Appraiser
from bots.rosalie.course import row_for
from bots.rosalie.options import options
from bots.rosalie.player import Player
from bots.rosalie.turns import after
from engine import Move
from games.rosalie.rules import actions, contracts, cultivate, gains, improvements
from games.rosalie.rules.planting import has_room
from games.rosalie.rules.research import advance_marker
from games.rosalie.rules.steps import play, settle
from games.rosalie.state import RosalieState
from games.rosalie.table import Estate, Table
from games.rosalie.terms import CONTRACT, GOODS, HIRE, RESOURCES, Phase

UPSET_CHANCE = 0.25
RANDOM_DRAFT_CHANCE = 0.3

Position = tuple[float, dict[str, float]]
"""As `Appraiser.features` gives it."""


class Record(NamedTuple):
    """One seat's game."""

    turns: list[tuple[Position, Position]]
    """The position that each turn reached, and the one from which the game went on."""
    score: int


def self_play(state: RosalieState, player: Player, rng: Random) -> list[Record]:
    """A turn is searched once, with its row, and again only if a rival spoils it."""
    table = state.table
    turns: list[list[tuple[Position, Position]]] = [[] for _ in table.estates]
    planned: dict[int, tuple[Move, ...]] = {}
    while waiting := state.to_act():
        seat = waiting[0]
        if table.phase is Phase.ROWS:
            line = player.turn(table, seat)
            planned[seat] = line.moves
            state.perform(seat, row_for(line, table, seat))
        elif table.phase is Phase.ACTIONS:
            moves = planned[seat]
            if not _is_legal(state, seat, moves):
                moves = player.turn(table, seat).moves
            turns[seat].append(_take_turn(state, seat, moves, player, rng))
        elif table.phase is Phase.SETUP and rng.random() < RANDOM_DRAFT_CHANCE:
            state.perform(seat, rng.choice(state.legal_moves(seat)))
        elif table.phase is Phase.SETUP:
            state.perform(seat, player.moves(table, seat, rng)[0])
        else:
            for move in player.moves(table, seat, rng):
                if move not in state.legal_moves(seat):
                    break
                state.perform(seat, move)
    result = state.result()
    assert result is not None
    return list(map(Record, turns, result.scores))


def _is_legal(state: RosalieState, seat: int, moves: tuple[Move, ...]) -> bool:
    trial = state.copy()
    for move in moves:
        if move not in trial.legal_moves(seat):
            return False
        trial.perform(seat, move)
    return True


def _take_turn(
    state: RosalieState, seat: int, moves: tuple[Move, ...], player: Player, rng: Random
) -> tuple[Position, Position]:
    table = state.table
    appraiser = Appraiser(player.evaluation, table, seat)
    for move in moves[:-1]:
        state.perform(seat, move)
    reached = went_on = appraiser.features(after(table, seat, moves[-1:]))
    if rng.random() < UPSET_CHANCE:
        _upset(table, table.estates[seat], rng)
        went_on = appraiser.features(after(table, seat, moves[-1:]))
    state.perform(seat, moves[-1])
    return reached, went_on


def _upset(table: Table, estate: Estate, rng: Random) -> None:
    depth = len(estate.steps)
    match rng.randrange(7):
        case 0:
            estate.coins += 20
            gains.pay(estate, rng.randint(0, 40))
        case 1:
            for good in (rng.choice(GOODS), rng.choice(RESOURCES)):
                estate.stock[good] = max(0, estate.stock[good] + rng.choice((-2, -1, 1, 2)))
        case 2:
            estate.gardeners = max(0, estate.gardeners + rng.choice((-1, 1)))
            gains.move_charm(table, estate, rng.randint(-2, 1))
        case 3:
            advance_marker(table, estate.seat, rng.randint(1, 3))
            gains.pay(estate, 4)
        case _:
            _force_action(table, estate, rng)
            gains.pay(estate, rng.randint(4, 14))
    settle(table, estate)
    while len(estate.steps) > depth:
        for move in rng.choice(options(table, estate)):
            play(table, estate, move)


def _force_action(table: Table, estate: Estate, rng: Random) -> None:
    match rng.randrange(8):
        case 0 | 1:
            estate.push(*[gains.AUTOMATE_STEP] * rng.randint(1, 3))
        case 2:
            estate.push(gains.BUILD_STEP)
        case 3:
            estate.push(gains.DEVELOP_STEP)
        case 4 if not actions.dead_end(table, estate, CONTRACT):
            estate.push(contracts.SIGN_STEP)
        case 5 if not actions.dead_end(table, estate, HIRE):
            improvements.hire(table, estate)
        case 6 if has_room(estate) and table.market[-1]:
            cultivate.acquire(table, estate, rng.choice(table.market[-1]))
        case 7:
            estate.push(gains.GIFT_STEP)
