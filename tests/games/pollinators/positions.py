"""Positions for rule tests, on an edition whose values no retuning can move.

A flower's id gives its colour and points, with a "p" for a perennial: red1, red-p3.
"""

import pytest

from engine import IllegalMove
from games.pollinators import GAME
from games.pollinators.cards import minus, plus
from games.pollinators.printed import FLOWER_COUNTS
from tests.games.pollinators.pieces import check_pieces


def _flowers():
    for life, counts in FLOWER_COUNTS.items():
        mark, low = ("", 1) if life == "annual" else ("-p", 2)
        for colour, count in counts.items():
            for points, copies in ((low, count - count // 2), (low + 1, count // 2)):
                if copies:
                    name = f"{colour}{mark}{points}"
                    yield (
                        f'{{ id = "{name}", name = "{name}", colour = "{colour}", '
                        f'life = "{life}", points = {points}, count = {copies} }}'
                    )


TEXT = f"""
name = "plain"
flowers = [{", ".join(_flowers())}]

[pollinators]
bee = {{ points = 5, times = ["day"], alike = 3 }}
butterfly = {{ points = 5, times = ["day"], combos = [["pink", "blue"], ["yellow", "blue"]] }}
bird = {{ points = 5, times = ["day"], combos = [["red", "red", "blue"]] }}
beetle = {{ points = 5, times = ["day", "night"], combos = [["red", "yellow", "green"]] }}
moth = {{ points = 5, times = ["night"], combos = [["pink", "blue", "purple"]] }}
bat = {{ points = 5, times = ["night"], combos = [["red", "green", "purple"]] }}

[actions]
fertilizer_points = 2
heat_wave_colours = ["red", "yellow"]
cold_front_colours = ["green", "blue", "purple"]

[origins]
"*" = "house"
"""
EDITION = GAME.read_edition(TEXT)


def position(*seats, cycle=0, discard=""):
    """Seat 0's turn. Each seat is "hand | flowers and pollinators"; the deck has the rest."""
    state = GAME.new(max(2, len(seats)), 1, options={"first_seat_starts": True}, edition=EDITION)
    state.turn, state.round = cycle * state.seats, cycle // 2 + 1
    state.discard = plus((), *discard.split())
    for garden, text in zip(state.gardens, [*seats, ""], strict=False):
        hand, _, laid_out = (part.split() for part in text.partition("|"))
        garden.hand = plus((), *hand)
        garden.annuals = plus((), *filter(state.cards.is_annual, laid_out))
        garden.perennials = plus((), *(card for card in laid_out if "-p" in card))
        garden.pollinators = minus(plus((), *laid_out), *garden.flowers)
        state.centre = minus(state.centre, *garden.pollinators)
    placed = [card for garden in state.gardens for card in garden.hand + garden.flowers]
    state.deck = minus(state.cards.deck, *placed, *state.discard)
    check_pieces(state)
    return state


def play(state, *moves, seat=None):
    """Make moves, as whoever's turn it is unless a seat is given."""
    for move in moves:
        state.apply(state.active if seat is None else seat, move)
        check_pieces(state)
    return state


def refusal(state, move, seat=None):
    with pytest.raises(IllegalMove) as raised:
        play(state, move, seat=seat)
    return str(raised.value)


def legal(state, prefix="", seat=0):
    return {move.id for move in state.legal_moves(seat) if move.id.startswith(prefix)}
