"""Games of random play, which reach steps that no bot would."""

from functools import cache
from random import Random

from games import get_game
from tests.games.random_play import random_moves
from tests.games.rosalie.scenes import Scene

TABLES = [("rosalie", 1), ("rosalie", 4), ("pollinators", 3)]


def table(**mine):
    """A scene of Rosalie with Ability Cards, without which no search could try a feature."""
    cards = ["nana-recruiter", "nana-bed-and-board", "nana-guided-walks", "nana-labour-of-love"]
    return Scene(cards=cards, **mine)


@cache
def record(name, seats, seed=1):
    """The deal, and the moves as pairs of a seat and an id."""
    game = get_game(name)
    start = game.new(seats, seed, edition=game.newest_edition)
    state, moves = start.copy(), []
    for seat, move in random_moves(state, Random(seed)):
        state.apply(seat, move)
        moves.append((seat, move.id))
    return start, moves


def positions(name, seats):
    """Each position of that game, with the move that was made in it."""
    start, moves = record(name, seats)
    state = start.copy()
    for seat, move in moves:
        yield state.copy(), seat, move
        state.apply(seat, move)


def position(start, moves):
    state = start.copy()
    for seat, move in moves:
        state.apply(seat, move)
    return state
