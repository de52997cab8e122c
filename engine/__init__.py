"""The interfaces that every game implements. The package contains no game's rules.

It has states, moves, seeded randomness, editions and replay frames.
"""

from engine.editions import Edition, EditionError
from engine.game import Game, Named, Option, Rank, SetupError
from engine.guide import Event, Guide, Offer, OrderStep
from engine.moves import IllegalMove, Move
from engine.results import Points, Result
from engine.state import JSON, State

__all__ = [
    "JSON",
    "Edition",
    "EditionError",
    "Event",
    "Game",
    "Guide",
    "IllegalMove",
    "Move",
    "Named",
    "Offer",
    "Option",
    "OrderStep",
    "Points",
    "Rank",
    "Result",
    "SetupError",
    "State",
]
